#include <algorithm>
#include <sstream>
#include <string>

#include "tests/support/catch.h"
#include "tests/support/configured_games.h"
#include "tests/support/failure.h"
#include "tests/support/positions.h"

namespace mctsnet {
namespace {

std::string source_text(const std::string& path) {
  return read_text_file(fmt::format("{}/{}", MCTSNET_SOURCE_DIR, path), std::size_t{1} << 16);
}

TEST_CASE("nim is lost for the mover exactly where the heaps' exclusive or is zero") {
  const GamePtr game = configured_game("nim");
  const auto solver = solvers_for(game)();
  const States turns = all_turns(*game);
  REQUIRE(turns.size() > 200);
  for (int turn = 0; turn < turns.size(); ++turn) {
    std::istringstream heaps(game->draw(turns[turn]));
    long sum = 0;
    for (std::string heap; std::getline(heaps, heap);) sum ^= std::ranges::count(heap, '|');
    REQUIRE(solver->solve(turns[turn]).values[game->mover(turns[turn])] == (sum == 0 ? -1 : 1));
  }
  CHECK(solver->solve(game->start()).best_moves() == parse_line(*game, "a2").moves);
}

TEST_CASE("nim refuses heaps that it cannot hold") {
  for (const char* heaps : {"{heaps: []}", "{heaps: [0]}", "{heaps: [1, 1, 1, 1, 1, 1, 1, 1]}"}) {
    CHECK_THAT(failure_of([&] { configured_game("nim", heaps); }), contains("heaps"));
  }
}

TEST_CASE("the example is quoted faithfully by the tutorial") {
  const std::string example =
      source_text("examples/nim/rules.cpp") + source_text("examples/nim/blend_backup.cpp");
  std::istringstream guide(source_text("docs/tutorial.md"));
  int quoted = 0;
  bool in_code = false;
  for (std::string line; std::getline(guide, line);) {
    if (line.starts_with("```")) {
      in_code = line == "```cpp";
    } else if (in_code) {
      CHECK_THAT(example, contains(line));
      ++quoted;
    }
  }
  CHECK(quoted > 0);
}

}  // namespace
}  // namespace mctsnet
