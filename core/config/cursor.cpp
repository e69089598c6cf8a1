#include "core/config/cursor.h"

#include "core/error.h"
#include "core/strings.h"

namespace mctsnet::detail {

bool Cursor::at_any(std::string_view letters) const {
  return !done() && has_text(letters, rest_.substr(0, 1));
}

std::string_view Cursor::take(std::size_t count) {
  const std::string_view taken = rest_.substr(0, count);
  rest_.remove_prefix(taken.size());
  return taken;
}

std::string_view Cursor::take_until(std::string_view letters) {
  return take(rest_.find_first_of(letters));
}

std::string_view Cursor::taken_since(std::string_view earlier) const {
  return earlier.substr(0, earlier.size() - rest_.size());
}

std::string Cursor::take_quoted() {
  const std::string_view quote = take(1);
  std::string content;
  while (!done()) {
    // Backslashes are special only before the quote, where they come in pairs or escape it.
    const std::size_t run = take(rest_.find_first_not_of('\\')).size();
    const bool before_quote = at(quote);
    content.append(before_quote ? run / 2 : run, '\\');
    if (run % 2 == 0 && accept(quote)) return content;
    content += take(1);
  }
  fail("a quote is never closed");
}

char Cursor::take_unquoted() {
  const char letter = take(1).front();
  return letter == '\\' && at_any("\\()[]{}:=, \t") ? take(1).front() : letter;
}

void Cursor::skip_spaces() { take(rest_.find_first_not_of(" \t")); }

bool Cursor::accept(std::string_view token) {
  if (!at(token)) return false;
  take(token.size());
  return true;
}

void Cursor::expect(std::string_view token) {
  if (accept(token)) return;
  fail(done() ? fmt::format("expected '{}' at the end", token)
              : fmt::format("expected '{}' before '{}'", token, excerpt(rest_)));
}

void Cursor::fail(std::string_view problem) const { throw InputError("{}: {}", context_, problem); }

}  // namespace mctsnet::detail
