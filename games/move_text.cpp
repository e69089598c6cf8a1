#include "games/move_text.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "core/strings.h"
#include "games/notation.h"

namespace mctsnet {
namespace {

using detail::lower_case;

constexpr std::string_view kSeparators = " \t,;";
constexpr std::size_t kLongestQuote = 24;
constexpr std::size_t kMostMovesListed = 40;

std::vector<std::string> sorted_action_texts(const Game& game) {
  const State start = game.start();
  std::vector<std::string> texts;
  texts.reserve(game.spec().actions);
  for (Action action = 0; action < game.spec().actions; ++action) {
    texts.push_back(lower_case(game.action_text(start, action)));
  }
  std::ranges::sort(texts);
  return texts;
}

/// What is left of each text that begins with another: the "0" of "a10", after "a1".
std::vector<std::string> remainders(const std::vector<std::string>& sorted) {
  std::vector<std::string> rests;
  for (auto text = sorted.begin(); text != sorted.end(); ++text) {
    for (auto longer = text + 1; longer != sorted.end() && longer->starts_with(*text); ++longer) {
      rests.push_back(longer->substr(text->size()));
    }
  }
  return rests;
}

/// Takes "[SETUP]" off the front of `text`, if it is there.
Line take_origin(const Game& game, std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSeparators), text.size()));
  if (!text.starts_with('[') || game.notation() == nullptr) return {.state = game.start()};
  const std::size_t end = text.find(']');
  if (end == std::string_view::npos) throw InputError("the setup's '[' is never closed");
  const std::string_view setup = text.substr(1, end - 1);
  text.remove_prefix(end + 1);
  return game.notation()->parse_setup(setup);
}

}  // namespace

std::vector<std::string> move_texts(const Game& game, const Line& line) {
  State state = line.first_state(game);
  std::vector<std::string> texts;
  for (const Action action : line.moves) {
    texts.push_back(game.action_text(state, action));
    game.play(state, action);
  }
  return texts;
}

std::string line_text(const Game& game, const Line& line) {
  std::string moves = fmt::format(
      "{}",
      fmt::join(move_texts(game, line), remainders(sorted_action_texts(game)).empty() ? "" : ","));
  if (line.origin.empty()) return moves;
  if (game.notation() == nullptr)
    throw InputError("{} writes a position only as moves, and this one has none", game.spec().name);
  return fmt::format("[{}]{}", game.notation()->setup_text(line.origin), moves);
}

LineParser::LineParser(const Game& game) : game_(game), texts_(sorted_action_texts(game)) {
  // On a Connect Four board of twelve columns "11" has two readings; in Hex "a11" has one.
  for (const std::string& rest : remainders(texts_)) {
    may_run_together_ &= std::ranges::none_of(texts_, [&](const std::string& text) {
      return !rest.empty() && text.starts_with(rest.front());
    });
  }
}

Line LineParser::parse(std::string_view text) const {
  Line line = take_origin(game_, text);
  extend(line, text);
  return line;
}

void LineParser::extend(Line& line, std::string_view text) const {
  const std::string plain =
      game_.notation() != nullptr ? game_.notation()->plain_moves(text) : std::string(text);
  text = plain;
  int number = 0;
  for (std::size_t at = text.find_first_not_of(kSeparators); at != std::string_view::npos;
       at = text.find_first_not_of(kSeparators, at)) {
    const std::string_view window = text.substr(at, kLongestQuote);
    const std::string_view word = window.substr(0, window.find_first_of(kSeparators));
    if (const std::size_t decoration = decoration_before(word); decoration > 0) {
      at += decoration;
      continue;
    }
    const std::string_view move = first_move(word, line.state);
    play(move, ++number, line);
    at += move.size();
  }
}

std::size_t LineParser::decoration_before(std::string_view word) const {
  const bool moves_are_words = texts_.front().front() >= 'a';
  if (!moves_are_words) return 0;
  if (word.starts_with('-')) return 1;
  const std::size_t digits = word.find_first_not_of("0123456789");
  return digits > 0 && digits != std::string_view::npos && word[digits] == '.' ? digits + 1 : 0;
}

std::string_view LineParser::first_move(std::string_view word, StateView state) const {
  if (!may_run_together_) return word;
  const std::string lower = lower_case(word);
  if (!game_.is_over(state) && game_.mover(state) == kChance) {
    for (const Action outcome : game_.legal_actions(state)) {
      const std::string text = lower_case(game_.action_text(state, outcome));
      if (lower.starts_with(text)) return word.substr(0, text.size());
    }
  }
  for (std::size_t size = word.size(); size > 0; --size) {
    if (std::ranges::binary_search(texts_, lower.substr(0, size))) return word.substr(0, size);
  }
  // No move at all: a letter is quoted if moves are letters, and otherwise the word.
  std::size_t size = std::ranges::max(texts_, {}, &std::string::size).size() > 1 ? word.size() : 1;
  while (size < word.size() && (word[size] & 0xC0) == 0x80) ++size;  // A whole UTF-8 letter.
  return word.substr(0, size);
}

void LineParser::play(std::string_view move, int number, Line& line) const {
  const std::string lower = lower_case(move);
  const ActionList actions = game_.legal_actions(line.state);
  std::vector<std::string> legal;
  for (const Action action : actions) {
    legal.push_back(game_.action_text(line.state, action));
    if (lower == lower_case(legal.back())) {
      line.play(game_, action);
      return;
    }
  }
  if (legal.size() == 1 && legal.front() == "pass") {
    line.play(game_, actions[0]);
    play(move, number, line);
    return;
  }
  if (legal.empty())
    throw InputError("move {}, '{}', comes after the end of the game", number, move);
  if (legal.size() > kMostMovesListed) {
    legal.resize(kMostMovesListed);
    legal.emplace_back("...");
  }
  throw InputError("move {}, '{}', is not one of the legal moves: {}", number, move,
                   fmt::join(legal, " "));
}

}  // namespace mctsnet
