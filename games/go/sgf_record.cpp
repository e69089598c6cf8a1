#include "games/go/sgf_record.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "core/strings.h"
#include "games/go/other_rules.h"
#include "games/square.h"

namespace mctsnet::go {
namespace {

using sgf::cited;
using sgf::colour_of;
using sgf::is_move;
using sgf::is_setup;
using sgf::lower_text;
using sgf::Property;

/// By colour.
constexpr std::string_view kColourLetters = "BW";
constexpr int kMovesOnALine = 12;

Square parse_point(std::string_view text, const Property& property, int size) {
  const auto is_line = [size](char letter) { return letter >= 'a' && letter < 'a' + size; };
  if (text.size() != 2 || !std::ranges::all_of(text, is_line)) {
    throw RecordError(property.line, "{} is no point of a {}x{} board", cited(property), size,
                      size);
  }
  return {.row = text[1] - 'a', .column = text[0] - 'a'};
}

std::string point_text(int cell, int size) {
  return {static_cast<char>('a' + (cell % size)), static_cast<char>('a' + (cell / size))};
}

/// The value is a point, or two corners of a rectangle.
void add_stones(const Property& setup, Diagram& diagram) {
  const std::string text = lower_text(setup);
  if (text.empty()) return;
  const std::size_t colon = text.find(':');
  const Square from = parse_point(text.substr(0, colon), setup, diagram.size);
  const Square to =
      colon == std::string::npos ? from : parse_point(text.substr(colon + 1), setup, diagram.size);
  const char mark = setup.name == "AE" ? kEmptyMark : kStoneMarks[colour_of(setup)];
  for (int row = std::min(from.row, to.row); row <= std::max(from.row, to.row); ++row) {
    std::fill_n(diagram.marks.begin() + (row * diagram.size) + std::min(from.column, to.column),
                std::abs(to.column - from.column) + 1, mark);
  }
}

/// The position before the first move.
Line read_origin(const Referee& referee, const sgf::GameTree& game) {
  const auto first_move = std::ranges::find_if(game.main_line, is_move);
  const bool has_moves = first_move != game.main_line.end();
  Diagram diagram(referee.settings().size);
  std::optional<int> player;
  for (const Property& property : std::span(game.main_line.begin(), first_move)) {
    if (is_setup(property)) add_stones(property, diagram);
    if (property.name == "PL") player = sgf::colour_in(property);
  }

  const Property* handicap = game.find("HA");
  const bool has_handicap =
      handicap != nullptr && std::strtol(lower_text(*handicap).c_str(), nullptr, 10) >= 2;
  diagram.mover =
      has_moves ? colour_of(*first_move) : player.value_or(has_handicap ? kWhite : kBlack);
  if (diagram.stones() == 0) {
    if (has_handicap && diagram.mover == kWhite) {
      throw RecordError(handicap->line, "{} has no AB to say where the stones are",
                        cited(*handicap));
    }
    if (diagram.mover == kBlack || player != kWhite) return {.state = referee.start()};
  }
  return Line::from(referee.set_up(diagram), diagram.stones());
}

Action parse_move(const Property& move, const Settings& settings) {
  const std::string text = lower_text(move);
  if (text.empty() || text == "tt" || text == "pass") return settings.pass();
  const Square square = parse_point(text, move, settings.size);
  return (square.row * settings.size) + square.column;
}

/// Follows a game by the rules that it names. Without any, it may repeat a board.
class Replay {
 public:
  Replay(const Referee& referee, const sgf::GameTree& game, PositionRecord& record)
      : referee_(referee), line_(record.line), played_(*record.game) {
    const Property* named = game.find("RU");
    const std::string rules = named == nullptr ? "" : lower_text(*named);
    const auto names = [&](std::string_view word) { return detail::has_text(rules, word); };
    forbids_repeats_ = names("tromp") || names("kopositional");
    allows_suicide_ = names("tromp") || names("sui1") || names("zealand") || rules == "nz" ||
                      rules == "goe" || rules.starts_with("ing");
  }

  void play(const Property& move, int number) {
    const Settings& settings = referee_.settings();
    const Action action = parse_move(move, settings);
    const int colour = colour_of(move);
    if (!is_over() && referee_.mover(line_.state) != colour) {
      played_.implied_moves.push_back(static_cast<int>(line_.moves.size()));
      advance(settings.pass());
    }
    if (is_over() && action == settings.pass()) return;  // Some rules end with three passes.
    if (is_over()) go_on_from(afresh(referee_, line_.state, colour));

    const auto refuse = [&](std::string_view reason) {
      throw RecordError(move.line, "move {}, {} at {}, is illegal: {}", number, cited(move),
                        vertex_text(action, settings.size), reason);
    };
    const Verdict verdict = referee_.judge(line_.state, action);
    if (verdict == Verdict::kOccupied) refuse("the point is occupied");
    if (verdict == Verdict::kKo) refuse("it retakes a ko at once");
    if (verdict == Verdict::kSuicide) {
      const std::optional<Line> next = after_suicide(referee_, line_.state, action);
      if (!next || !allows_suicide_) refuse("it is suicide");
      return go_on_from(*next);
    }
    if (verdict == Verdict::kSuperko) {
      if (forbids_repeats_) refuse("it repeats an earlier board");
      go_on_from(afresh(referee_, line_.state, colour));
    }
    advance(action);
  }

 private:
  bool is_over() const { return referee_.ending(line_.state) != Ending::kNone; }

  void advance(Action action) {
    line_.moves.push_back(action);
    referee_.play(line_.state, action);
  }

  void go_on_from(const Line& next) {
    played_.earlier_parts.push_back(
        {std::exchange(line_, next), std::exchange(played_.implied_moves, {})});
  }

  const Referee& referee_;
  Line& line_;
  GameRecord& played_;
  bool forbids_repeats_ = false;
  bool allows_suicide_ = false;
};

std::string result_property(const Referee& referee, const Line& line) {
  if (line.resigned) return fmt::format("RE[{}+R]", kColourLetters[1 - *line.resigned]);
  const StateView state = line.state;
  const Ending ending = referee.ending(state);
  if (ending == Ending::kNone) return {};
  if (ending == Ending::kRepetition) {
    return fmt::format("RE[{}+F]", kColourLetters[referee.mover(state)]);
  }
  return fmt::format("RE[{}]", margin_text(referee.margin(state)));
}

std::string setup_properties(const Diagram& diagram) {
  std::string text;
  for (const int colour : {kBlack, kWhite}) {
    std::string points;
    for (int cell = 0; cell < diagram.size * diagram.size; ++cell) {
      if (diagram.marks[cell] != kStoneMarks[colour]) continue;
      points += fmt::format("[{}]", point_text(cell, diagram.size));
    }
    if (!points.empty()) text += fmt::format("A{}{}", kColourLetters[colour], points);
  }
  return fmt::format("\n{}PL[{}]", text, kColourLetters[diagram.mover]);
}

}  // namespace

PositionRecord read_game(const Referee& referee, const sgf::GameTree& game) {
  if (const Property* kind = game.find("GM"); kind != nullptr && lower_text(*kind) != "1")
    throw RecordError(kind->line, "{} is not Go", cited(*kind));
  sgf::check_size(game, referee.settings().size, kMaxSize);
  PositionRecord record{.line = read_origin(referee, game),
                        .game = GameRecord{.returns = sgf::read_result(game)}};
  Replay replay(referee, game, record);
  int number = 0;
  for (const Property& property : game.main_line) {
    if (number > 0 && is_setup(property))
      throw RecordError(property.line, "{} changes the board after move {}", cited(property),
                        number);
    if (is_move(property)) replay.play(property, ++number);
  }
  return record;
}

std::string write_game(const Referee& referee, const Line& line) {
  const Settings& settings = referee.settings();
  std::string text = fmt::format("(;GM[1]FF[4]CA[UTF-8]SZ[{}]KM[{}]RU[Chinese]{}", settings.size,
                                 settings.komi, result_property(referee, line));
  int colour = kBlack;
  if (!line.origin.empty()) {
    text += setup_properties(referee.diagram(line.origin));
    colour = referee.mover(line.origin);
  }
  for (std::size_t ply = 0; ply < line.moves.size(); ++ply, colour = 1 - colour) {
    const Action action = line.moves[ply];
    text += fmt::format("{};{}[{}]", ply % kMovesOnALine == 0 ? "\n" : "", kColourLetters[colour],
                        action == settings.pass() ? "" : point_text(action, settings.size));
  }
  return text + ")\n";
}

}  // namespace mctsnet::go
