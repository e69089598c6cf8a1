#include "games/othello/notation.h"

#include <algorithm>
#include <bit>
#include <cctype>

#include "core/strings.h"
#include "games/file_format.h"
#include "games/othello/game_files.h"
#include "games/position_file.h"
#include "games/rules.h"

namespace mctsnet {
namespace {

constexpr std::string_view kBlackLetters = "xb*";
constexpr std::string_view kWhiteLetters = "ow";
constexpr std::string_view kEmptyLetters = "-.";

/// In lower case and without blanks, neither of which means anything in this format.
std::string squeezed(std::string_view text) {
  std::string letters;
  for (const unsigned char letter : text) {
    if (std::isspace(letter) == 0) letters += static_cast<char>(std::tolower(letter));
  }
  return letters;
}

std::optional<int> player_of(char letter) {
  if (kBlackLetters.find(letter) != std::string_view::npos) return 0;
  if (kWhiteLetters.find(letter) != std::string_view::npos) return 1;
  return std::nullopt;
}

/// Takes the text up to the next ';' off the front of `text`.
std::string_view take_field(std::string_view& text) {
  const std::string_view field = text.substr(0, text.find(';'));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

}  // namespace

bool OthelloNotation::read(const std::filesystem::path& file, Records& records) const {
  const std::string_view format = detail::format_of(file);
  if (format == "PGN" || format == "GGF") {
    (format == "PGN" ? othello::read_pgn : othello::read_ggf)(*make_game(rules_), file, records);
    return true;
  }
  if (format != "OBF") return false;
  for_each_line(file, [&](const std::string& line, const std::string& source) {
    std::string text = squeezed(line.substr(0, line.find('%')));
    std::erase(text, '"');  // A spreadsheet's.
    if (text.find_first_not_of(';') == std::string::npos) return;
    records.add(source, [&] { return parse_record(text); });
  });
  return true;
}

std::string OthelloNotation::setup_text(StateView state) const {
  const auto position = position_of<Othello::Position>(state);
  std::string text;
  for (int cell = 0; cell < rules_.cells(); ++cell) text += rules_.letter_at(position, cell, '-');
  return text + (position.mover == 0 ? " X" : " O");
}

Line OthelloNotation::parse_setup(std::string_view text) const {
  const std::string letters = squeezed(text);
  for (std::size_t at = 0; at < letters.size(); ++at) {
    if (player_of(letters[at]) || kEmptyLetters.find(letters[at]) != std::string::npos) continue;
    throw InputError("letter {} of the board is not X, O or -", at + 1);
  }
  if (std::ssize(letters) != rules_.cells() + 1) {
    throw InputError("game.size={} takes {} squares and the side to move, but there are {} letters",
                     rules_.size(), rules_.cells(), letters.size());
  }
  const std::optional<int> mover = player_of(letters.back());
  if (!mover) throw InputError("the side to move is '{}', not X or O", letters.back());

  Othello::Discs discs{};
  for (int cell = 0; cell < rules_.cells(); ++cell) {
    if (const std::optional<int> owner = player_of(letters[cell])) {
      (owner == mover ? discs.own : discs.other) |= rules_.square_of(cell);
    }
  }
  const int ply = std::max(0, std::popcount(discs.occupied()) - Othello::kStartingDiscs);
  return Line::from(state_of(rules_.set_up(discs, *mover)), ply);
}

PositionRecord OthelloNotation::parse_record(std::string_view text) const {
  PositionRecord record{.line = parse_setup(take_field(text))};
  const auto position = position_of<Othello::Position>(record.line.state);
  while (!text.empty()) {
    const std::string_view field = take_field(text);
    if (field.empty()) continue;
    const int score = parse_move_score(field, position);
    record.score = std::max(record.score.value_or(score), score);
  }
  return record;
}

int OthelloNotation::parse_move_score(std::string_view field,
                                      const Othello::Position& position) const {
  const std::size_t colon = field.find(':');
  if (colon == std::string_view::npos) throw InputError("'{:.24}' is not MOVE:SCORE", field);

  std::string_view move = field.substr(0, colon);
  if (move == "ps" || move == "pa") move = "pass";
  ActionList actions;
  rules_.list_actions(position, actions);
  if (std::ranges::none_of(
          actions, [&](Action action) { return rules_.action_text(position, action) == move; })) {
    throw InputError("'{:.24}' has a score but is not a legal move", move);
  }

  const std::string_view number = field.substr(colon + 1);
  const std::optional<int> score = detail::whole_number(number);
  if (!score || *score < -rules_.cells() || *score > rules_.cells()) {
    throw InputError("the score of {0}, '{1:.24}', is no whole number from -{2} to {2}", move,
                     number, rules_.cells());
  }
  return *score;
}

}  // namespace mctsnet
