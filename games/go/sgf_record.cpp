#include "games/go/sgf_record.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "core/strings.h"
#include "games/square.h"

namespace mctsnet::go {
namespace {

using sgf::Property;

/// By colour.
constexpr std::string_view kColourLetters = "BW";
constexpr int kMovesOnALine = 12;

/// An InputError that knows its line.
class Unusable : public InputError {
 public:
  template <class... Args>
  Unusable(int where, fmt::format_string<Args...> format, Args&&... args)
      : InputError(format, std::forward<Args>(args)...), line(where) {}

  int line;
};

std::string lower_text(const Property& property) {
  return detail::lower_case(sgf::simple_text(property.value));
}

std::string quoted(const Property& property) {
  return fmt::format("{}[{:.24}]", property.name, sgf::simple_text(property.value));
}

bool is_move(const Property& property) { return property.name == "B" || property.name == "W"; }
int colour_of(const Property& move) { return move.name == "B" ? kBlack : kWhite; }

bool is_setup(const Property& property) {
  return property.name == "AB" || property.name == "AW" || property.name == "AE";
}

void check_game_and_size(const sgf::GameTree& game, int size) {
  if (const Property* kind = game.find("GM"); kind != nullptr && lower_text(*kind) != "1") {
    throw Unusable(kind->line, "{} is not Go", quoted(*kind));
  }
  const Property* given = game.find("SZ");
  if (given == nullptr) {
    if (size == kMaxSize) return;
    throw Unusable(game.line, "with no SZ the board size is 19, but game.size is {}", size);
  }
  const std::string text = lower_text(*given);
  if (text != std::to_string(size) && text != fmt::format("{0}:{0}", size)) {
    throw Unusable(given->line, "the board size is {:.24}, but game.size is {}", text, size);
  }
}

Square parse_point(std::string_view text, const Property& property, int size) {
  const auto is_line = [size](char letter) { return letter >= 'a' && letter < 'a' + size; };
  if (text.size() != 2 || !std::ranges::all_of(text, is_line)) {
    throw Unusable(property.line, "{} is no point of a {}x{} board", quoted(property), size, size);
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
  const char mark =
      setup.name == "AE" ? kEmptyMark : kStoneMarks[kColourLetters.find(setup.name.back())];
  for (int row = std::min(from.row, to.row); row <= std::max(from.row, to.row); ++row) {
    std::fill_n(diagram.marks.begin() + (row * diagram.size) + std::min(from.column, to.column),
                std::abs(to.column - from.column) + 1, mark);
  }
}

int parse_player(const Property& player) {
  const std::string text = lower_text(player);
  if (text == "b" || text == "1") return kBlack;
  if (text == "w" || text == "2") return kWhite;
  throw Unusable(player.line, "{} names neither colour", quoted(player));
}

/// The position before the first move.
Line read_origin(const Referee& referee, const sgf::GameTree& game) {
  const auto first_move = std::ranges::find_if(game.main_line, is_move);
  const bool has_moves = first_move != game.main_line.end();
  Diagram diagram(referee.settings().size);
  std::optional<int> player;
  for (const Property& property : std::span(game.main_line.begin(), first_move)) {
    if (is_setup(property)) add_stones(property, diagram);
    if (property.name == "PL") player = parse_player(property);
  }

  const Property* handicap = game.find("HA");
  const bool has_handicap =
      handicap != nullptr && std::strtol(lower_text(*handicap).c_str(), nullptr, 10) >= 2;
  diagram.mover =
      has_moves ? colour_of(*first_move) : player.value_or(has_handicap ? kWhite : kBlack);
  if (diagram.stones() == 0) {
    if (has_handicap && diagram.mover == kWhite) {
      throw Unusable(handicap->line, "{} has no AB to say where the stones are", quoted(*handicap));
    }
    if (diagram.mover == kBlack || player != kWhite) return {.state = referee.start()};
  }
  try {
    return Line::from(referee.set_up(diagram), diagram.stones());
  } catch (const InputError& error) {
    throw Unusable(game.line, "{}", error.what());
  }
}

Action parse_move(const Property& move, const Settings& settings) {
  const std::string text = lower_text(move);
  if (text.empty() || text == "tt" || text == "pass") return settings.pass();
  const Square square = parse_point(text, move, settings.size);
  return (square.row * settings.size) + square.column;
}

/// What is wrong with the move, if anything.
std::optional<std::string> objection(const Referee& referee, StateView state, Action action) {
  switch (referee.ending(state)) {
    case Ending::kTwoPasses:
      return "comes after two passes have ended the game";
    case Ending::kPlyLimit:
      return fmt::format("comes after the limit of {} plies", referee.settings().max_plies());
    case Ending::kRepetition:
      return "comes after a repeated board has ended the game";
    case Ending::kNone:
      break;
  }
  switch (referee.judge(state, action)) {
    case Verdict::kOccupied:
      return "is illegal: the point is occupied";
    case Verdict::kSuicide:
      return "is illegal: it is suicide";
    case Verdict::kKo:
      return "is illegal: it retakes a ko at once";
    case Verdict::kSuperko:
      return "is illegal: it repeats an earlier board";
    case Verdict::kLegal:
      break;
  }
  return std::nullopt;
}

void replay(const Referee& referee, const sgf::GameTree& game, PositionRecord& record) {
  const Settings& settings = referee.settings();
  Line& line = record.line;
  const auto is_over = [&] { return referee.ending(line.state) != Ending::kNone; };
  const auto play = [&](Action action) {
    line.moves.push_back(action);
    referee.play(line.state, action);
  };
  int number = 0;
  for (const Property& property : game.main_line) {
    if (number > 0 && is_setup(property)) {
      throw Unusable(property.line, "{} changes the board after move {}", quoted(property), number);
    }
    if (!is_move(property)) continue;
    ++number;
    const Action action = parse_move(property, settings);
    if (!is_over() && referee.mover(line.state) != colour_of(property)) {
      record.game->implied_moves.push_back(static_cast<int>(line.moves.size()));
      play(settings.pass());
    }
    if (action == settings.pass() && is_over()) continue;  // Some rules end with three passes.
    if (const auto fault = objection(referee, line.state, action)) {
      throw Unusable(property.line, "move {}, {} at {}, {}", number, quoted(property),
                     vertex_text(action, settings.size), *fault);
    }
    play(action);
  }
}

std::optional<PlayerValues> read_result(const sgf::GameTree& game) {
  const Property* result = game.find("RE");
  if (result == nullptr) return std::nullopt;
  std::string text = lower_text(*result);
  std::erase(text, ' ');
  if (text == "0" || text == "draw" || text == "jigo") return PlayerValues{};
  const auto has = [&](std::string_view word) { return text.find(word) != std::string::npos; };
  // Japanese, Chinese and Korean records say it in words: "black", "white" and "wins".
  const bool names_winner = has("勝") || has("胜") || has("승");
  const bool black = text.starts_with("b+") || text.starts_with("blackwins") || text == "b" ||
                     (names_winner && (has("黒") || has("黑") || has("흑")));
  const bool white = text.starts_with("w+") || text.starts_with("whitewins") || text == "w" ||
                     (names_winner && (has("白") || has("백")));
  if (black == white) return std::nullopt;
  return zero_sum(black ? kBlack : kWhite, 1);
}

std::string read_title(const sgf::GameTree& game) {
  const auto text_of = [&](std::string_view name) {
    const Property* property = game.find(name);
    return property == nullptr ? std::string() : sgf::simple_text(property->value);
  };
  if (std::string name = text_of("GN"); !name.empty()) return name;
  const std::string black = text_of("PB");
  const std::string white = text_of("PW");
  return black.empty() || white.empty() ? std::string() : fmt::format("{} - {}", black, white);
}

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

std::variant<PositionRecord, sgf::Fault> read_game(const Referee& referee,
                                                   const sgf::GameTree& game) {
  if (game.fault) return *game.fault;
  try {
    check_game_and_size(game, referee.settings().size);
    PositionRecord record{.line = read_origin(referee, game),
                          .title = read_title(game),
                          .game = GameRecord{.returns = read_result(game)}};
    replay(referee, game, record);
    return record;
  } catch (const Unusable& error) {
    return sgf::Fault{error.line, error.what()};
  }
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
