#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace mctsnet::detail {

/// A place in the text of an override or an interpolation; the two share their lexical rules.
class Cursor {
 public:
  /// `text` must outlive the cursor. `context` starts every message.
  Cursor(std::string_view text, std::string context) : rest_(text), context_(std::move(context)) {}

  std::string_view rest() const { return rest_; }
  const std::string& context() const { return context_; }
  bool done() const { return rest_.empty(); }
  bool at(std::string_view token) const { return rest_.starts_with(token); }
  bool at_any(std::string_view letters) const;

  std::string_view take(std::size_t count);
  /// Up to the first of `letters`, or to the end.
  std::string_view take_until(std::string_view letters);
  /// What was taken since `rest()` returned `earlier`.
  std::string_view taken_since(std::string_view earlier) const;
  /// The content of the quoted string that starts here.
  std::string take_quoted();
  /// One character of unquoted text, where a backslash makes punctuation ordinary.
  char take_unquoted();

  void skip_spaces();
  /// Moves past `token` if it is next.
  bool accept(std::string_view token);
  void expect(std::string_view token);
  [[noreturn]] void fail(std::string_view problem) const;

 private:
  std::string_view rest_;
  std::string context_;
};

}  // namespace mctsnet::detail
