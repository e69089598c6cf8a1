// OpenSpiel's playthroughs: one game each, with its legal moves and returns.
#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <sstream>
#include <string>

#include <fmt/ranges.h>

#include "core/files.h"
#include "tests/support/catch.h"
#include "tests/support/positions.h"

namespace mctsnet {

/// `translate` turns their actions into ours, and ours into theirs.
inline void check_playthrough(const Game& game, const std::filesystem::path& file,
                              const std::function<Action(Action)>& translate = std::identity()) {
  INFO(file);
  std::istringstream lines(read_text_file(file, std::size_t{1} << 22));
  State state = game.start();
  PlayerValues returns{};
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("action: ")) {
      const Action action = translate(std::stoi(line.substr(line.find(' '))));
      REQUIRE(std::ranges::count(legal_list(game, state), action) == 1);
      returns += game.play(state, action);
    } else if (line.starts_with("LegalActions()")) {
      std::vector<Action> legal = legal_list(game, state);
      std::ranges::transform(legal, legal.begin(), translate);
      std::ranges::sort(legal);
      CHECK(line == fmt::format("LegalActions() = {}", legal));
    } else if (line.starts_with("Returns()")) {
      if (const std::size_t zero = line.find("-0]"); zero != std::string::npos) line.erase(zero, 1);
      CHECK(line == fmt::format("Returns() = [{}, {}]", returns[0], returns[1]));
    } else if (line.starts_with("IsTerminal()")) {
      CHECK(line.ends_with("True") == game.is_over(state));
    } else if (line.starts_with("CurrentPlayer()") && !game.is_over(state)) {
      CHECK(line == fmt::format("CurrentPlayer() = {}", game.mover(state)));
    }
  }
  CHECK(game.is_over(state));
}

}  // namespace mctsnet
