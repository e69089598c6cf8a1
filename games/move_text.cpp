#include "games/move_text.h"

#include <algorithm>
#include <cctype>

#include <fmt/ranges.h>

namespace mctsnet {
namespace {

constexpr std::string_view kSeparators = " \t,";
constexpr std::size_t kLongestQuote = 24;

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = std::tolower(static_cast<unsigned char>(letter));
  return lower;
}

/// Not so on a Connect Four board of ten columns, where "110" has two readings.
bool moves_can_run_together(const Game& game) {
  const State start = game.start();
  std::vector<std::string> texts;
  texts.reserve(game.spec().actions);
  for (Action action = 0; action < game.spec().actions; ++action) {
    texts.push_back(lower_case(game.action_text(start, action)));
  }
  std::ranges::sort(texts);
  return std::ranges::adjacent_find(texts, [](const std::string& first, const std::string& next) {
           return next.starts_with(first);
         }) == texts.end();
}

/// Plays the move that `word` is or, if `may_continue`, begins with. Returns its length.
std::size_t play_from(const Game& game, std::string_view word, bool may_continue, Line& line) {
  const std::string lower = lower_case(word.substr(0, kLongestQuote));
  std::vector<std::string> legal;
  std::size_t longest = 1;
  for (const Action action : game.legal_actions(line.state)) {
    legal.push_back(game.action_text(line.state, action));
    const std::string text = lower_case(legal.back());
    longest = std::max(longest, text.size());
    if (may_continue ? lower.starts_with(text) : lower == text) {
      game.play(line.state, action);
      line.moves.push_back(action);
      return text.size();
    }
  }

  std::size_t quoted = std::min(word.size(), may_continue ? longest : kLongestQuote);
  while (quoted < word.size() && (word[quoted] & 0xC0) == 0x80) ++quoted;  // A whole UTF-8 letter.
  throw InputError("move {}, '{}', {}", line.moves.size() + 1, word.substr(0, quoted),
                   legal.empty()
                       ? "comes after the end of the game"
                       : fmt::format("is not one of the legal moves: {}", fmt::join(legal, " ")));
}

}  // namespace

std::vector<std::string> move_texts(const Game& game, std::span<const Action> moves) {
  State state = game.start();
  std::vector<std::string> texts;
  for (const Action action : moves) {
    texts.push_back(game.action_text(state, action));
    game.play(state, action);
  }
  return texts;
}

std::string line_text(const Game& game, std::span<const Action> moves) {
  const std::vector<std::string> texts = move_texts(game, moves);
  return fmt::format("{}", fmt::join(texts, moves_can_run_together(game) ? "" : ","));
}

Line parse_line(const Game& game, std::string_view text) {
  const bool may_run_together = moves_can_run_together(game);
  Line line{.state = game.start()};
  for (std::size_t at = text.find_first_not_of(kSeparators); at != std::string_view::npos;
       at = text.find_first_not_of(kSeparators, at)) {
    const std::string_view word = text.substr(at, text.find_first_of(kSeparators, at) - at);
    at += play_from(game, word, may_run_together, line);
  }
  return line;
}

}  // namespace mctsnet
