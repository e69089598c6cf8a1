#include "games/hex/sgf_record.h"

#include <algorithm>

#include "core/strings.h"
#include "games/rules.h"
#include "games/square.h"

namespace mctsnet::hex {
namespace {

using sgf::cited;
using sgf::Property;

constexpr int kUsualSize = 11;
/// By seat.
constexpr std::string_view kColourLetters = "BW";
constexpr std::string_view kStoneSigns = "XO";

/// "b3", or "bc" as in Go.
Square square_in(const Property& property, int size) {
  const std::string text = sgf::lower_text(property);
  Square square{.row = -1, .column = text.empty() ? -1 : text[0] - 'a'};
  if (text.size() == 2 && !detail::is_digit(text[1])) {
    square.row = text[1] - 'a';
  } else if (text.size() >= 2) {
    square.row = std::max(detail::whole_number(text.substr(1)).value_or(0), 0) - 1;
  }
  if (std::min(square.row, square.column) < 0 || std::max(square.row, square.column) >= size)
    throw RecordError(property.line, "{} is no cell of a {}x{} board", cited(property), size, size);
  return square;
}

/// The position before the first move.
Line read_origin(const Hex& rules, const sgf::GameTree& game) {
  const auto first_move = std::ranges::find_if(game.main_line, sgf::is_move);
  std::string signs(rules.cells(), '.');
  int mover = 0;
  for (const Property& property : std::span(game.main_line.begin(), first_move)) {
    if (property.name == "PL") mover = sgf::colour_in(property);
    if (!sgf::is_setup(property) || property.value.empty()) continue;
    const auto [row, column] = square_in(property, rules.size());
    signs[(row * rules.size()) + column] =
        property.name == "AE" ? '.' : kStoneSigns[sgf::colour_of(property)];
  }
  if (first_move != game.main_line.end()) mover = sgf::colour_of(*first_move);
  const Hex::Position position = rules.set_up(signs, mover);
  if (position == Hex::start()) return {.state = state_of(position)};
  return Line::from(state_of(position), rules.cells() - std::ranges::count(signs, '.'));
}

}  // namespace

PositionRecord read_game(const Hex& rules, const sgf::GameTree& game) {
  const Property* kind = game.find("GM");
  if (kind == nullptr) throw RecordError(game.line, "with no GM[11] the game is not Hex");
  if (sgf::lower_text(*kind) != "11") throw RecordError(kind->line, "{} is not Hex", cited(*kind));
  sgf::check_size(game, rules.size(), kUsualSize);

  PositionRecord record{.line = read_origin(rules, game)};
  auto position = position_of<Hex::Position>(record.line.state);
  std::optional<PlayerValues> returns = sgf::read_result(game);
  // After "swap-sides" the record's board is ours transposed, with the colours exchanged.
  bool is_transposed = false;
  for (const Property& property : game.main_line) {
    const std::size_t number = record.line.moves.size() + 1;
    if (number > 1 && sgf::is_setup(property))
      throw RecordError(property.line, "{} changes the board after move {}", cited(property),
                        number - 1);
    if (!sgf::is_move(property)) continue;
    const std::string text = sgf::lower_text(property);
    if (text == "resign" || text == "forfeit") {
      returns = zero_sum(sgf::colour_of(property), -1);
      break;
    }
    const auto refuse = [&](std::string_view reason) {
      throw RecordError(property.line, "move {}, {}, {}", number, cited(property), reason);
    };
    if (Hex::is_over(position)) refuse("comes after the end of the game");
    if ((sgf::colour_of(property) != position.mover) != is_transposed) refuse("is out of turn");
    Action action = rules.swap();
    if (text == "swap" || text == "swap-pieces" || text == "swap-sides") {
      if (!rules.may_swap(position)) refuse("is illegal: it needs game.swap, and the second turn");
      is_transposed = text == "swap-sides";
    } else {
      const auto [row, column] = square_in(property, rules.size());
      action = is_transposed ? (column * rules.size()) + row : (row * rules.size()) + column;
      if (!rules.empty(position).has(rules.bit_of(action))) refuse("is illegal: the cell is taken");
    }
    rules.play(position, action);
    record.line.moves.push_back(action);
  }
  record.line.state = state_of(position);
  if (returns && !Hex::is_over(position))
    record.game = GameRecord{.returns = zero_sum(is_transposed ? 1 : 0, returns->front())};
  return record;
}

std::string write_game(const Hex& rules, const Line& line) {
  constexpr std::size_t kMovesOnALine = 12;
  std::string text = fmt::format("(;GM[11]FF[4]CA[UTF-8]SZ[{}]", rules.size());
  const auto last = position_of<Hex::Position>(line.state);
  if (line.resigned) {
    text += fmt::format("RE[{}+R]", kColourLetters[1 - *line.resigned]);
  } else if (Hex::is_over(last) && !line.moves.empty()) {
    text += fmt::format("RE[{}+]", kColourLetters[1 - last.mover]);
  }
  const auto first = line.origin.empty() ? Hex::start() : position_of<Hex::Position>(line.origin);
  for (const int seat : {0, 1}) {
    if (first.stones[seat].any()) text += fmt::format("A{}", kColourLetters[seat]);
    for (int cell = 0; cell < rules.cells(); ++cell) {
      if (first.stones[seat].has(rules.bit_of(cell)))
        text += fmt::format("[{}]", cell_text(cell, rules.size()));
    }
  }
  if (!line.origin.empty()) text += fmt::format("PL[{}]", kColourLetters[first.mover]);
  for (std::size_t ply = 0; ply < line.moves.size(); ++ply) {
    const Action move = line.moves[ply];
    text += fmt::format("{};{}[{}]", ply % kMovesOnALine == 0 ? "\n" : "",
                        kColourLetters[(first.mover + ply) % 2],
                        move == rules.swap() ? "swap-pieces" : cell_text(move, rules.size()));
  }
  return text + ")\n";
}

}  // namespace mctsnet::hex
