#include "games/position_file.h"
#include "tests/support/catch.h"
#include "tests/support/configured_games.h"
#include "tests/support/scratch_folder.h"

namespace mctsnet {
namespace {

/// The moves and the first player's return, or why the game is left out.
std::string hex_game_in(const std::string& nodes) {
  const GamePtr game = configured_game("hex", "{size: 3}");
  const ScratchFolder folder;
  const Records records = read_records(*game, folder.write("game.sgf", "(;" + nodes + ")"));
  if (records.usable.empty()) return records.rejected.at(0);
  const PositionRecord& record = records.usable[0];
  return line_text(*game, record.line) +
         (record.game ? fmt::format(" {}", record.game->returns.value()[0]) : "");
}

TEST_CASE("Hex reads SGF as HexGui writes it, with either kind of swap") {
  const std::string root = "AP[HexGui:0.10]FF[4]GM[11]SZ[3]";
  CHECK(hex_game_in(root + ";B[b2];W[a1];B[ba]") == "b2a1b1");
  CHECK(hex_game_in(root + ";B[b2];W[a1];B[b1];W[c1];B[b3]") == "b2a1b1c1b3 1");
  CHECK(hex_game_in(root + ";B[b1];W[swap-pieces];B[c2];W[resign]") == "b1swapc2 1");
  // The first player goes on as White, and wins.
  CHECK(hex_game_in(root + "RE[W+R];B[b1];W[swap-sides];W[b3]") == "b1swapc2 1");
  CHECK(hex_game_in(root + "AB[a1][b1]AW[c3];W[b2]") == "[XX./.../..O w]b2");

  CHECK_THAT(hex_game_in("SZ[3];B[aa]"), contains("not Hex"));
  CHECK_THAT(hex_game_in("GM[11];B[a1]"), contains("with no SZ the board size is 11"));
  CHECK_THAT(hex_game_in(root + ";B[a4]"), contains("B[a4] is no cell"));
  CHECK_THAT(hex_game_in(root + ";B[a1];W[a1]"), contains("move 2, W[a1], is illegal"));
  CHECK_THAT(hex_game_in(root + ";B[a1];B[a2]"), contains("out of turn"));
  CHECK_THAT(hex_game_in(root + ";B[swap-pieces]"), contains("the second turn"));
}

TEST_CASE("Hex games that are written as SGF read back with their results") {
  const GamePtr game = configured_game("hex", "{size: 3}");
  Rng rng(1);
  std::vector<Line> lines;
  std::vector<PlayerValues> returns;
  for (int index = 0; index < 100; ++index) {
    Line& line = lines.emplace_back(parse_line(*game, index % 2 == 0 ? "" : "[X../.O./... w]"));
    PlayerValues& total = returns.emplace_back();
    while (!game->is_over(line.state))
      total += line.play(*game, random_action(*game, line.state, rng));
  }
  lines.push_back(parse_line(*game, "b2"));
  lines.back().resigned = 1;
  returns.push_back(zero_sum(0, 1));

  const ScratchFolder folder;
  const Records records =
      read_records(*game, folder.write("games.sgf", game->notation()->write(lines)));
  REQUIRE(records.usable.size() == lines.size());
  for (std::size_t index = 0; index < lines.size(); ++index) {
    REQUIRE(line_text(*game, records.usable[index].line) == line_text(*game, lines[index]));
    REQUIRE(records.usable[index].game->returns == returns[index]);
  }
}

}  // namespace
}  // namespace mctsnet
