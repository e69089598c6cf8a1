#include "games/sgf_syntax.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

namespace mctsnet::sgf {
namespace {

constexpr std::size_t kLongestName = 64;

bool is_blank(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }
bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_letter(char letter) { return is_capital(letter) || (letter >= 'a' && letter <= 'z'); }

std::size_t leading(std::string_view text, bool (*belongs)(char)) {
  return std::ranges::find_if_not(text, belongs) - text.begin();
}

std::string_view after_blanks(std::string_view text) {
  return text.substr(leading(text, is_blank));
}

/// Whether the text after a '(' is a game and not prose. Some programs leave out the first ';'.
bool opens_tree(std::string_view text) {
  text = after_blanks(text);
  const std::size_t name = leading(text, is_capital);
  return text.starts_with(';') || (name > 0 && text.substr(name).starts_with('['));
}

/// Whether the text after a '(' begins with a property that only a game's first node may have.
bool opens_root(std::string_view text) {
  constexpr std::array<std::string_view, 5> kRootOnly{"GM[", "FF[", "SZ[", "CA[", "AP["};
  text = after_blanks(text);
  if (!text.starts_with(';')) return false;
  text = after_blanks(text.substr(1));
  return std::ranges::any_of(kRootOnly,
                             [text](std::string_view name) { return text.starts_with(name); });
}

std::string quoted(char letter) {
  if (letter > ' ' && letter <= '~') return fmt::format("'{}'", letter);
  return fmt::format("byte 0x{:02X}", static_cast<unsigned char>(letter));
}

}  // namespace

const Property* GameTree::find(std::string_view name) const {
  const auto found = std::ranges::find(main_line, name, &Property::name);
  return found == main_line.end() ? nullptr : &*found;
}

std::optional<GameTree> Parser::next() {
  while (!rest_.empty() && (rest_.front() != '(' || !opens_tree(rest_.substr(1)))) advance(1);
  if (rest_.empty()) return std::nullopt;

  GameTree game{.line = line_};
  advance(1);
  // The main line is all that comes before the first ')', so a count of depth replaces a stack.
  bool on_main_line = true;
  for (int depth = 1; depth > 0;) {
    advance(leading(rest_, is_blank));
    if (rest_.empty() || (rest_.front() == '(' && opens_root(rest_.substr(1)))) {
      if (!game.fault) game.fault = {game.line, "the game's '(' is never closed"};
      return game;
    }
    const char letter = rest_.front();
    if (is_letter(letter) || letter == '[') {
      take_property(game, on_main_line);
      continue;
    }
    if (letter == '(') {
      if (++depth == kMaxNesting + 1) {
        fail(game, fmt::format("variations are nested deeper than the limit of {}", kMaxNesting));
      }
    } else if (letter == ')') {
      --depth;
      on_main_line = false;
    } else if (letter != ';' && !game.fault) {
      fail(game, quoted(letter) + " stands outside any property");
    }
    advance(1);
  }
  advance(leading(rest_, is_blank));
  if (rest_.starts_with(';')) fail(game, "a node follows the game's last ')'");
  return game;
}

void Parser::advance(std::size_t count) {
  line_ += std::ranges::count(rest_.substr(0, count), '\n');
  rest_.remove_prefix(count);
}

std::optional<std::string_view> Parser::take_value() {
  for (std::size_t at = 1; at < rest_.size(); at += rest_[at] == '\\' ? 2 : 1) {
    if (rest_[at] != ']') continue;
    const std::string_view value = rest_.substr(1, at - 1);
    advance(at + 1);
    return value;
  }
  return std::nullopt;
}

void Parser::take_property(GameTree& game, bool on_main_line) {
  const std::string_view word = rest_.substr(0, leading(rest_, is_letter));
  std::string name;
  for (const char letter : word.substr(0, kLongestName)) {
    if (is_capital(letter)) name += letter;
  }
  const bool has_value = after_blanks(rest_.substr(word.size())).starts_with('[');
  if (!game.fault && (name.empty() || !has_value)) {
    fail(game, fmt::format(fmt::runtime(has_value ? "'{:.24}[' has no name in capitals"
                                                  : "'{:.24}' has no value"),
                           word));
  }
  advance(word.size());

  for (advance(leading(rest_, is_blank)); rest_.starts_with('[');
       advance(leading(rest_, is_blank))) {
    const int line = line_;
    const std::optional<std::string_view> value = take_value();
    if (!value) {
      fail(game, fmt::format("the '[' of {} is never closed", name));
      advance(rest_.size());
    } else if (on_main_line && !game.fault) {
      game.main_line.push_back({.name = name, .value = *value, .line = line});
      if (game.main_line.size() > kMaxMainLineValues) {
        fail(game,
             fmt::format("the main line has more than the limit of {} values", kMaxMainLineValues));
      }
    }
  }
}

void Parser::fail(GameTree& game, std::string reason) const {
  if (!game.fault) game.fault = {line_, std::move(reason)};
}

std::string simple_text(std::string_view value) {
  std::string text;
  for (std::size_t at = 0; at < value.size(); ++at) {
    const bool escaped = value[at] == '\\' && at + 1 < value.size();
    if (escaped) ++at;
    if (escaped && value[at] == '\n') continue;  // A soft line break.
    if (!is_blank(value[at])) {
      text += value[at];
    } else if (!text.empty() && text.back() != ' ') {
      text += ' ';
    }
  }
  if (text.ends_with(' ')) text.pop_back();
  return text;
}

}  // namespace mctsnet::sgf
