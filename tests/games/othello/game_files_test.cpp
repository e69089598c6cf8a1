#include "games/position_file.h"
#include "tests/support/catch.h"
#include "tests/support/configured_games.h"
#include "tests/support/scratch_folder.h"

namespace mctsnet {
namespace {

/// Each game's moves and Black's return, or why it is left out.
std::vector<std::string> othello_games_in(const std::string& name, const std::string& text) {
  const GamePtr game = configured_game("othello");
  const ScratchFolder folder;
  const Records records = read_records(*game, folder.write(name, text));
  std::vector<std::string> games;
  for (const PositionRecord& record : records.usable) {
    games.push_back(line_text(*game, record.line));
    if (record.game) games.back() += fmt::format(" {}", record.game->returns.value()[0]);
  }
  for (const std::string& reason : records.rejected)
    games.push_back(reason.substr(reason.find(name) + name.size()));
  return games;
}

/// One of the shortest: Black takes every disc.
const std::string kWipeOut = "d3c3b3d2e1d6d7e3f4";

TEST_CASE("Othello's PGN gives each game's main line, and a result where the board does not") {
  const std::string pgn = R"([Event "Finished, but lost on time"]
[Result "0-64"]
1. D3 C3 2. B3 D2 3. E1 D6 4. D7 E3 5. F4

[Event "Resigned"]
1.F5! {a comment
[with a bracket]} d6 $1 (1... f6 (1... f4) 2. e6) 2. c3 ; d3
0-1
[Event "Illegal"]
1. F5 F5
[Event "Set up"]
[FEN "8/8/8/3pp3/3Pp3/8/8/8 w - - 0 1"]
1. f6 *)";
  const std::vector<std::string> games = othello_games_in("games.txt", pgn);
  REQUIRE(games.size() == 4);
  CHECK(games[0] == kWipeOut + " 1");
  CHECK(games[1] == "f5d6c3 -1");
  CHECK(games[2] == fmt::format("[{0}OX------XX{0} O]f6", std::string(27, '-')));
  CHECK(games[3].starts_with(":9: move 2, 'f5', is not one of the legal moves"));
}

TEST_CASE("Othello's PGN may have several tags, and several games, on a line") {
  CHECK(othello_games_in("games.pgn",
                         R"([Event "a]"][Result "1-0"] 1. F5 D6 1-0 {won} 1. D3 * [Event "b"])") ==
        std::vector<std::string>{"f5d6 1", "d3", ":1: no moves"});
}

TEST_CASE("Othello's GGF gives each game from its board") {
  const auto game = [](std::string_view type, std::string_view middle, std::string_view rest) {
    return fmt::format("(;GM[Othello]TY[{0}]BO[8 {1}{2}{1} *]{3};)\n", type, std::string(27, '-'),
                       middle, rest);
  };
  const std::vector<std::string> games =
      othello_games_in("games.ggf", game("8", "O*------*O", "B[F5//1.0]W[D6/0.00]RE[?]") + "2 " +
                                        game("s8r4", "*O------O*", "RE[-64.000:r]B[f4]") +
                                        game("8a", "O*------*O", "B[F5]"));
  CHECK(games == std::vector<std::string>{
                     "f5d6", fmt::format("[{0}XO------OX{0} X]f4 -1", std::string(27, '-')),
                     ":3: TY[8a] is won by the fewest discs"});
}

}  // namespace
}  // namespace mctsnet
