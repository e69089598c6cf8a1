#include "core/config/yaml_writer.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/config/scalar.h"
#include "core/strings.h"

namespace mctsnet::detail {
namespace {

// Errs towards quotes: other readers take "y", "010", "1:30" and dates for something else.
bool can_stand_unquoted(std::string_view text) {
  if (text.empty() || text.ends_with(':') || yaml_kind(text) != quoted_kind(text)) return false;
  if (lower_case(text) == "y" || lower_case(text) == "n") return false;
  return (is_letter(text.front()) || text.front() == '/' || text.front() == '$') &&
         std::ranges::all_of(text, [](char letter) { return letter > ' ' && letter <= '~'; });
}

std::string string_text(std::string_view text) {
  if (can_stand_unquoted(text)) return std::string(text);
  std::string quoted = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (letter == '\n') {
      quoted += "\\n";
    } else if (byte < ' ' || byte == 0x7F) {
      quoted += fmt::format("\\x{:02x}", byte);
    } else {
      if (letter == '"' || letter == '\\') quoted += '\\';
      quoted += letter;
    }
  }
  return quoted + '"';
}

// YAML 1.1 wants a point in every float: ".inf", "1.0e-05".
std::string float_text(double value) {
  std::string text = format_float(value);
  if (has_text(text, ".")) return text;
  const std::size_t letter = text.find_first_not_of("-0123456789");
  return text.insert(letter, text[letter] == 'e' ? ".0" : ".");
}

std::string leaf_text(const ConfigNode& node) {
  switch (node.kind) {
    case Kind::Null:
      return "null";
    case Kind::Boolean:
      return boolean_value(node) ? "true" : "false";
    case Kind::Integer:
      return python_text(node);
    case Kind::Float:
      return float_text(float_value(node));
    case Kind::String:
      return node.is_missing() ? node.text : string_text(escape_interpolations(node.text));
    case Kind::Interpolation:
      return string_text(node.text);
    default:
      return node.is_list() ? "[]" : "{}";
  }
}

// The caller has begun the first line.
void write(const ConfigNode& node, std::size_t indent, std::string& yaml) {
  if (node.children.empty()) yaml += leaf_text(node) + '\n';
  for (const ConfigNode& child : node.children) {
    if (&child != &node.children.front()) yaml.append(indent, ' ');
    const std::size_t inner = node.is_map() && child.is_list() ? indent : indent + 2;
    if (node.is_list()) {
      yaml += "- ";
    } else if (child.children.empty()) {
      yaml += string_text(child.name) + ": ";
    } else {
      yaml += string_text(child.name) + ":\n" + std::string(inner, ' ');
    }
    write(child, inner, yaml);
  }
}

}  // namespace

std::string write_yaml(const ConfigNode& node) {
  std::string yaml;
  write(node, 0, yaml);
  return yaml;
}

}  // namespace mctsnet::detail
