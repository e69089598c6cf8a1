#include "games/go/rules.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/catch.h"
#include "tests/support/configured_games.h"
#include "tests/support/failure.h"
#include "tests/support/outside_data.h"
#include "tests/support/playthrough.h"
#include "tests/support/positions.h"

namespace mctsnet {
namespace {

GamePtr go_game(int size, double komi = 0, std::string_view ko = "superko") {
  return configured_game("go", fmt::format("{{size: {}, komi: {}, ko: {}}}", size, komi, ko));
}

bool allows(const Game& game, std::string_view line, std::string_view move) {
  const State state = state_after(game, line);
  return std::ranges::any_of(legal_list(game, state), [&](Action action) {
    return game.action_text(state, action) == move;
  });
}

float blacks_return(const Game& game, std::string_view moves) {
  const Line line = parse_line(game, moves);
  REQUIRE(game.is_over(line.state));
  Line replay = line.rewound(game);
  PlayerValues returns{};
  for (const Action action : line.moves) returns += replay.play(game, action);
  return returns[0];
}

/// The rules as they are stated, with every board kept whole.
class PlainGo {
 public:
  explicit PlainGo(int size) : size_(size), boards_{std::string(size * size, '.')} {}

  int pass() const { return size_ * size_; }
  const std::string& board() const { return boards_.back(); }

  /// Empty if the point is taken or the move is suicide.
  std::string board_after(int cell) const {
    std::string next = board();
    if (cell == pass()) return next;
    if (next[cell] != '.') return {};
    next[cell] = mark(0);
    for (const int beside : neighbours(cell)) {
      if (next[beside] != mark(1) || reaches(next, beside, '.')) continue;
      for (const int stone : region(next, beside)) next[stone] = '.';
    }
    return reaches(next, cell, '.') ? next : std::string();
  }

  bool repeats(int cell) const {
    return cell != pass() && std::ranges::count(boards_, board_after(cell)) > 0;
  }

  bool retakes_ko(int cell) const {
    return cell != pass() && boards_.size() > 1 && board_after(cell) == boards_.end()[-2];
  }

  void play(int cell) { boards_.push_back(board_after(cell)); }

  int area(char own, char other) const {
    int points = 0;
    for (int cell = 0; cell < pass(); ++cell) {
      points += board()[cell] == own || (board()[cell] == '.' && reaches(board(), cell, own) &&
                                         !reaches(board(), cell, other));
    }
    return points;
  }

  std::vector<float> planes() const {
    std::vector<float> planes;
    for (int age = 0; age < 8; ++age) {
      const std::string& old = boards_[std::max<int>(0, std::ssize(boards_) - 1 - age)];
      for (const char colour : {mark(0), mark(1)}) {
        for (const char point : old) planes.push_back(point == colour ? 1 : 0);
      }
    }
    planes.insert(planes.end(), pass(), mark(0) == 'O' ? 1 : 0);
    return planes;
  }

 private:
  char mark(int plies_ahead) const { return (boards_.size() + plies_ahead) % 2 == 1 ? 'X' : 'O'; }

  std::vector<int> neighbours(int cell) const {
    std::vector<int> cells;
    if (cell % size_ > 0) cells.push_back(cell - 1);
    if (cell % size_ < size_ - 1) cells.push_back(cell + 1);
    if (cell >= size_) cells.push_back(cell - size_);
    if (cell + size_ < pass()) cells.push_back(cell + size_);
    return cells;
  }

  std::vector<int> region(std::string marks, int cell) const {
    const char colour = std::exchange(marks[cell], '?');
    std::vector<int> cells{cell};
    for (std::size_t next = 0; next < cells.size(); ++next) {
      for (const int beside : neighbours(cells[next])) {
        if (marks[beside] != colour) continue;
        marks[beside] = '?';
        cells.push_back(beside);
      }
    }
    return cells;
  }

  bool reaches(const std::string& marks, int cell, char wanted) const {
    for (const int member : region(marks, cell)) {
      for (const int beside : neighbours(member)) {
        if (marks[beside] == wanted) return true;
      }
    }
    return false;
  }

  int size_;
  std::vector<std::string> boards_;
};

/// Plays a random game under both sets of rules, comparing them every `stride` plies. Returns how
/// often it saw a move that would repeat a board other than by a ko.
int compare_with_plain_rules(const Game& game, bool superko, int stride, Rng& rng) {
  PlainGo plain(game.spec().width);
  States batch;
  batch.push_back(game.start());
  const StateRef state = batch[0];
  int long_cycles = 0;
  for (int ply = 0; !game.is_over(state); ++ply) {
    if (ply % stride == 0) {
      std::vector<Action> legal;
      for (int cell = 0; cell <= plain.pass(); ++cell) {
        if (plain.board_after(cell).empty() || plain.retakes_ko(cell)) continue;
        const bool repeats = plain.repeats(cell);
        long_cycles += repeats ? 1 : 0;
        if (!repeats || !superko) legal.push_back(cell);
      }
      REQUIRE(legal_list(game, state) == legal);
      std::vector<float> planes(game.spec().encoded_size());
      game.encode(batch, planes);
      REQUIRE(planes == plain.planes());
    }
    const Action action = random_action(game, state, rng);
    const bool repeats = plain.repeats(action);
    plain.play(action);
    const PlayerValues rewards = game.play(state, action);
    if (repeats) {
      REQUIRE(game.is_over(state));
      REQUIRE(rewards == zero_sum(ply % 2, -1));
    } else if (game.is_over(state)) {
      const int lead = plain.area('X', 'O') - plain.area('O', 'X');
      REQUIRE(rewards == zero_sum(0, std::clamp(lead, -1, 1)));
    }
  }
  return long_cycles;
}

TEST_CASE("Go on small boards agrees with its rules written plainly") {
  const bool superko = GENERATE(true, false);
  Rng rng(1);
  int long_cycles = 0;
  for (const auto& [size, games] : {std::pair{2, 300}, {3, 200}, {4, 20}, {5, 5}}) {
    const GamePtr game = go_game(size, 0, superko ? "superko" : "simple");
    for (int index = 0; index < games; ++index) {
      long_cycles += compare_with_plain_rules(*game, superko, 1, rng);
    }
  }
  CHECK(long_cycles > 10);
}

TEST_CASE("Go at the edges of each size class agrees with its rules written plainly") {
  const int size = GENERATE(9, 10, 13, 14, 19);
  CAPTURE(size);
  Rng rng(size);
  compare_with_plain_rules(*go_game(size), true, 2 * size, rng);
}

TEST_CASE("Go on 19x19 plays a mirrored game to the mirrored position") {
  const GamePtr game = go_game(19);
  Rng rng(2);
  Line line{.state = game->start()};
  while (!game->is_over(line.state)) line.play(*game, random_action(*game, line.state, rng));
  for (int symmetry = 0; symmetry < 8; ++symmetry) {
    State mirrored = game->start();
    for (const Action move : line.moves) {
      game->play(mirrored, game->transform_action(move, symmetry));
    }
    State image = line.state;
    game->transform(image, symmetry);
    CHECK(std::ranges::equal(image, mirrored));
  }
}

TEST_CASE("Go has the published numbers of legal positions") {
  // OEIS A094777. Every legal board can be built stone by stone, if either colour may move.
  const auto [size, expected] = GENERATE(std::pair{2, 57U}, std::pair{3, 12'675U});
  const go::Go<9> rules({.size = size});
  std::vector<go::Diagram> boards{go::Diagram(size)};
  std::set<std::string> seen{boards[0].marks};
  for (std::size_t index = 0; index < boards.size(); ++index) {
    for (const int colour : {go::kBlack, go::kWhite}) {
      go::Diagram board(size);
      board.marks = boards[index].marks;
      board.mover = colour;
      const auto position = rules.set_up(board);
      ActionList actions;
      rules.list_actions(position, actions);
      for (const Action action : actions) {
        auto next = position;
        rules.play(next, action);
        const go::Diagram reached = rules.diagram(next);
        if (seen.insert(reached.marks).second) boards.push_back(reached);
      }
    }
  }
  CHECK(boards.size() == expected);
}

TEST_CASE("Go's quick random move is uniform over the legal ones") {
  // Of the seven empty points A4 and A1 are suicide, and B2 retakes a ko.
  const go::Go<9> rules({.size = 4});
  const auto position = rules.set_up(go::parse_diagram(".X../XXO./X.XO/.XO. w ko=B2", 4));
  ActionList legal;
  rules.list_actions(position, legal);
  REQUIRE(std::vector<Action>(legal.begin(), legal.end()) == std::vector{2, 3, 7, 15, 16});
  Rng rng(3);
  std::vector<int> draws(17);
  for (int draw = 0; draw < 10'000; ++draw) ++draws[rules.random_action(position, rng)];
  for (Action action = 0; action < 17; ++action) {
    if (std::ranges::count(legal, action) == 0) {
      CHECK(draws[action] == 0);
    } else {
      CHECK(draws[action] == Approx(2000).margin(160));
    }
  }
}

TEST_CASE("Go bars retaking a ko until a move has been made elsewhere") {
  const GamePtr game = go_game(4, 0, GENERATE(as<std::string>{}, "superko", "simple"));
  const std::string taken = "[..../.XO./XO.O/.XO. b]C2";
  CHECK(game->draw(state_after(*game, taken)) ==
        "   A B C D\n"
        " 4 . . . .\n"
        " 3 . X O .\n"
        " 2 X . X O\n"
        " 1 . X O .\n"
        "Ko at B2\n");
  CHECK_FALSE(allows(*game, taken, "B2"));
  CHECK_FALSE(allows(*game, "[..../.XO./X.XO/.XO. w ko=B2]", "B2"));
  CHECK(allows(*game, taken + " D4 A4", "B2"));
}

TEST_CASE("Go's two ko rules differ on a longer cycle") {
  // The last move would bring back the board after the first.
  const std::string cycle = "A1 B2 B1 A2 A1 B1";
  CHECK_FALSE(allows(*go_game(2), cycle, "A1"));
  CHECK(blacks_return(*go_game(2, -10, "simple"), cycle + " A1") == -1);
}

TEST_CASE("Go ends at two passes or its ply limit and is scored by area") {
  // Each side has two columns.
  const std::string walls = "[.XO./.XO./.XO./.XOO b]pass pass";
  CHECK(blacks_return(*go_game(4, 0), walls) == 0);
  CHECK(blacks_return(*go_game(4, 0.5), walls) == -1);
  CHECK(blacks_return(*go_game(4, -0.5), walls) == 1);
  CHECK(blacks_return(*go_game(3, 8.5), "B2 pass pass") == 1);
  CHECK(blacks_return(*go_game(3, 9), "B2 pass pass") == 0);
  CHECK(blacks_return(*go_game(2), "A1 B2 B1 A2 A1 B1 pass pass") == -1);
  CHECK(blacks_return(*go_game(2), "A1 pass A2 pass B1 B2 A1 pass") == 0);
}

TEST_CASE("Go's moves are written as in GTP") {
  const GamePtr game = go_game(19);
  CHECK(parse_line(*game, "A19 j19,T1 PASS a1").moves == std::vector{0, 8, 360, 361, 342});
  CHECK_THAT(failure_of([&] { parse_line(*game, "D4 I5"); }), contains("move 2, 'I5'"));
}

TEST_CASE("Go refuses settings and setups that make no sense") {
  CHECK_THAT(failure_of([] { go_game(1); }), contains("size"));
  CHECK_THAT(failure_of([] { go_game(20); }), contains("size"));
  CHECK_THAT(failure_of([] { go_game(9, 7.3); }), contains("multiple of 0.5"));
  CHECK_THAT(failure_of([] { go_game(9, 7.5, "natural"); }), contains("superko"));

  const GamePtr game = go_game(2);
  const auto failure = [&](std::string_view setup) {
    return failure_of([&] { game->notation()->parse_setup(setup); });
  };
  CHECK_THAT(failure(".../.../... b"), contains("3 rows"));
  CHECK_THAT(failure("../.Z b"), contains("row 1"));
  CHECK_THAT(failure("../.."), contains("mover"));
  CHECK_THAT(failure("XO/O. b"), contains("A2 has no liberty"));
  CHECK_THAT(failure("X./.. w ko=B1"), contains("no ko"));
  CHECK_THAT(failure("X./.. w ko=C1"), contains("KO=C1"));
  CHECK_THAT(failure("X./.. w pass pass"), contains("after its end"));
}

TEST_CASE("Go replays OpenSpiel's playthrough", "[.outside]") {
  const auto data = outside_data();
  if (!data) return;
  const GamePtr game = go_game(7, 4.5, "simple");
  // Their rows count from the bottom.
  check_playthrough(*game, *data / "playthroughs/go.txt",
                    [&](Action action) { return game->transform_action(action, 2); });
}

}  // namespace
}  // namespace mctsnet
