#include "eval/openings.h"

#include <unordered_set>
#include <utility>

#include <spdlog/spdlog.h>

#include "core/interrupt.h"

namespace mctsnet {

Line first_line(const Game& game, Rng& rng) {
  return game.spec().is_puzzle ? Line::from(game.level(rng())) : Line{.state = game.start()};
}

std::vector<Line> random_openings(const Game& game, int count, int plies, std::uint64_t seed) {
  Rng rng(seed);
  std::vector<Line> openings;
  std::unordered_set<std::uint64_t> seen;
  // With n openings found, one more is missed 20 n times in a row about once in e^20.
  for (std::int64_t misses = 0;
       std::ssize(openings) < count && misses < 10'000 + (20 * std::ssize(openings)); ++misses) {
    stop_if_interrupted();
    Line line = first_line(game, rng);
    while (std::ssize(line.moves) < plies && !game.is_over(line.state)) {
      line.play(game, random_action(game, line.state, rng));
    }
    if (!game.is_over(line.state) && seen.insert(game.key(line.state)).second) {
      openings.push_back(std::move(line));
      misses = 0;
    }
  }
  if (openings.empty()) {
    throw InputError("opening_plies: random games of {} are over before ply {}",
                     game.spec().identity(), plies);
  }
  return openings;
}

std::vector<Line> match_openings(const Game& game, int games, int plies, std::uint64_t seed) {
  const int seats = game.spec().players;
  check(games > 0 && games % seats == 0, "each opening gets a game a seat");
  const int wanted = games / seats;
  std::vector<Line> openings = random_openings(game, wanted, plies, derive_seed(seed, "openings"));
  if (std::ssize(openings) < wanted) {
    spdlog::warn("{} has too few openings of {} plies ({} for {} wanted): they will be repeated",
                 game.spec().identity(), plies, openings.size(), wanted);
  }
  openings.reserve(wanted);
  for (int index = 0; std::ssize(openings) < wanted; ++index) openings.push_back(openings[index]);
  return openings;
}

}  // namespace mctsnet
