// Operations on ASCII text that ignore the locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mctsnet::detail {

inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
inline bool is_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
}
inline bool has_text(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text);
/// Keeps empty pieces, but an empty text has none.
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);
/// The two parts, with the separator only if neither is empty.
std::string join(std::string_view head, char separator, std::string_view tail);
/// Empty unless all of `text` is one, with or without a sign.
std::optional<int> whole_number(std::string_view text);
/// The start of a text that may be too long for a message.
std::string excerpt(std::string_view text);

}  // namespace mctsnet::detail
