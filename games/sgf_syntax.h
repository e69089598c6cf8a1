// The syntax of the Smart Game Format, FF[1] to FF[4]: from text to each game's main line.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mctsnet::sgf {

/// Some servers open a variation for every move.
inline constexpr int kMaxNesting = 10'000;
inline constexpr std::size_t kMaxMainLineValues = 100'000;

/// A property with several values is one of these for each.
struct Property {
  /// The capitals of the name, so that FF[1]'s "SiZe" is "SZ".
  std::string name;
  /// As it is in the text, with its escapes.
  std::string_view value;
  int line = 0;
};

/// Why a game cannot be used.
struct Fault {
  int line = 0;
  std::string reason;
};

struct GameTree {
  int line = 0;
  /// Of every node that is reached by always taking the first variation.
  std::vector<Property> main_line;
  /// The first, in any variation.
  std::optional<Fault> fault;

  /// The first property of that name, or null.
  const Property* find(std::string_view name) const;
};

/// Reads games one by one, passing over any prose around them. A malformed game ends at its closing
/// parenthesis or where the next game begins.
class Parser {
 public:
  /// `text` is UTF-8, and must outlive the games.
  explicit Parser(std::string_view text) : rest_(text) {}

  std::optional<GameTree> next();

 private:
  void advance(std::size_t count);
  /// Takes the "[...]" that the text begins with. Empty if it is never closed.
  std::optional<std::string_view> take_value();
  void take_property(GameTree& game, bool on_main_line);
  void fail(GameTree& game, std::string reason) const;

  std::string_view rest_;
  int line_ = 1;
};

/// A value without its escapes, on one line, and with no blanks at its ends.
std::string simple_text(std::string_view value);

}  // namespace mctsnet::sgf
