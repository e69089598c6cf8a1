#include "play/game_time.h"

#include "core/random.h"
#include "tests/support/catch.h"

namespace mctsnet {
namespace {

TEST_CASE("a player who takes what the clock allows never loses on time") {
  const TimeRules rules = GENERATE(TimeRules{10}, TimeRules{600}, TimeRules{0, 5, 1, true},
                                   TimeRules{60, 30, 25}, TimeRules{30, 2, 1, true});
  GameTime time(rules);
  Rng rng(1);
  // The referee's.
  double main = rules.main_seconds;
  double period = rules.period_seconds;
  int stones = rules.period_stones;
  double spent = 0;
  for (int move = 0; move < 200; ++move) {
    const double seconds =
        std::max(time.allowance(std::max(361 - (2 * move), 20), 4 * rng.uniform()), 0.0);
    time.spend(seconds);
    spent += seconds;
    period -= std::max(seconds - main, 0.0);
    main = std::max(main - seconds, 0.0);
    REQUIRE(period >= 0);
    if (main == 0 && --stones == 0) {
      period = rules.period_seconds;
      stones = rules.period_stones;
    }
  }
  CHECK(spent > 0.7 * rules.main_seconds);
}

TEST_CASE("a move in doubt gets more time, and the controller's word on what is left counts") {
  GameTime time(
      {.main_seconds = 100, .period_seconds = 10, .period_stones = 1, .is_japanese = true});
  CHECK(time.allowance(80, 2) > time.allowance(80, 0.1) + 4);
  time.set_left(10, 5);  // Periods, each for one stone.
  CHECK(time.allowance(80, 1) == Approx(7.95));
}

}  // namespace
}  // namespace mctsnet
