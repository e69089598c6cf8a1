#include "games/connect4/book.h"

#include <map>

#include "core/files.h"
#include "games/connect4/solver.h"
#include "tests/support/catch.h"
#include "tests/support/outside_data.h"
#include "tests/support/positions.h"

namespace mctsnet {
namespace {

TEST_CASE("with its book the solver knows that only the middle column wins") {
  const GamePtr game = connect4_game();
  std::vector<float> values;
  for (const MoveValue& move : solvers_for(game, {.seconds = 20})()->solve(game->start()).moves)
    values.push_back(move.value_for_mover);
  CHECK(values == std::vector<float>{-1, -1, 0, 1, 0, -1, -1});
}

TEST_CASE("the shipped book is whole, and agrees with a solver that has none") {
  const ConnectFour rules;
  const ConnectFourBook& book = *ConnectFourBook::shipped(rules);
  CHECK(book.positions().size() == 91'295);
  CHECK(book.text().find('?') == std::string::npos);
  ConnectFourSolver solver(rules, {});
  for (std::size_t index = 4000; index < book.positions().size(); index += 9000) {
    const ConnectFour::Position mirrored = rules.transform(book.positions()[index], 1);
    CHECK(book.outcome(mirrored) == solver.outcome(mirrored));
  }
}

TEST_CASE("a book of another board or of the wrong length is refused") {
  ConnectFourBook book(ConnectFour(5, 4), 2);
  CHECK_THROWS_AS(book.read(ConnectFourBook(ConnectFour(5, 5), 2).text(), "file"), InputError);
  CHECK_THROWS_AS(book.read(book.text() + '+', "file"), InputError);
}

TEST_CASE("the shipped book gives every result of Tromp's and Thill's", "[.outside]") {
  const auto folder = outside_data();
  if (!folder) return;
  const ConnectFour rules;
  const std::string bytes = read_file(*folder / "connect4-book/book_8ply.dat", 1 << 20);
  std::map<std::uint64_t, int> listed;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    unsigned entry = 0;
    for (const unsigned char byte : bytes.substr(at, 3)) entry = (entry << 8) | byte;
    ConnectFour::Position position;
    int bit = 23;
    const auto next = [&] { return (((entry & ~3U) >> bit--) & 1) != 0; };
    for (int column = 0; column < 7; ++column) {
      for (auto cell = std::uint64_t{1} << (7 * column); next(); cell <<= 1) {
        position.occupied |= cell;
        if (!next()) position.own |= cell;
      }
    }
    listed[rules.canonical_key(position)] = (entry & 3) == 0 ? 0 : -1;
  }
  const ConnectFourBook& book = *ConnectFourBook::shipped(rules);
  CHECK(std::ranges::count_if(book.positions(), [&](ConnectFour::Position position) {
          const auto found = listed.find(rules.canonical_key(position));
          return book.outcome(position) != (found == listed.end() ? 1 : found->second);
        }) == 0);
}

}  // namespace
}  // namespace mctsnet
