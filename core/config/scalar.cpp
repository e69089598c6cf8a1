#include "core/config/scalar.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <initializer_list>
#include <limits>

#include <fmt/format.h>

#include "core/strings.h"

namespace mctsnet::detail {
namespace {

bool is_any_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, lower_case(text)) != words.end();
}

std::string_view without_sign(std::string_view text) {
  return text.substr(text.starts_with('+') || text.starts_with('-') ? 1 : 0);
}

// Digits, with single underscores between them.
bool is_digits(std::string_view text) {
  return !text.empty() && is_digit(text.front()) && is_digit(text.back()) &&
         text.find_first_not_of("0123456789_") == std::string_view::npos && !has_text(text, "__");
}

// A leading zero makes a string: "048" is a row of moves, and octal a surprise.
bool is_whole(std::string_view text) {
  return text == "0" || (is_digits(text) && !text.starts_with('0'));
}

bool is_mantissa(std::string_view text) {
  const std::size_t point = text.find('.');
  if (point == std::string_view::npos) return is_whole(text);
  const std::string_view whole = text.substr(0, point);
  const std::string_view fraction = text.substr(point + 1);
  if (whole.empty()) return is_digits(fraction);
  return is_whole(whole) && (fraction.empty() || is_digits(fraction));
}

Kind number_or_string(std::string_view text) {
  const std::string_view magnitude = without_sign(text);
  if (is_whole(magnitude)) return Kind::Integer;
  const std::size_t exponent = magnitude.find_first_of("eE");
  const bool sound_exponent =
      exponent == std::string_view::npos || is_digits(without_sign(magnitude.substr(exponent + 1)));
  return sound_exponent && is_mantissa(magnitude.substr(0, exponent)) ? Kind::Float
                                                                      : quoted_kind(text);
}

// A number as std::from_chars wants it.
std::string bare_number(std::string_view text) {
  std::string bare = lower_case(text.substr(text.starts_with('+') ? 1 : 0));
  std::erase(bare, '_');
  if (bare.ends_with("inf") || bare.ends_with("nan")) std::erase(bare, '.');
  return bare;
}

// Backslashes are special only in a run that ends at "${". `count` gives such a run's new length.
std::string resize_escapes(std::string_view text, std::size_t (*count)(std::size_t)) {
  std::string result;
  std::size_t run = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("${")) result.resize(result.size() - run + count(run), '\\');
    run = text[at] == '\\' ? run + 1 : 0;
    result += text[at];
  }
  return result;
}

}  // namespace

Kind quoted_kind(std::string_view text) {
  return has_text(text, "${") ? Kind::Interpolation : Kind::String;
}

Kind yaml_kind(std::string_view text) {
  if (is_any_of(text, {"", "~", "null"})) return Kind::Null;
  if (is_any_of(text, {"true", "false", "yes", "no", "on", "off"})) return Kind::Boolean;
  if (is_any_of(without_sign(text), {".inf", ".nan"})) return Kind::Float;
  return number_or_string(text);
}

Kind override_kind(std::string_view text) {
  if (is_any_of(text, {"null"})) return Kind::Null;
  if (is_any_of(text, {"true", "false"})) return Kind::Boolean;
  if (is_any_of(without_sign(text), {"inf", "nan"})) return Kind::Float;
  return number_or_string(text);
}

bool boolean_value(const ConfigNode& boolean) {
  return is_any_of(boolean.text, {"true", "yes", "on"});
}

double float_value(const ConfigNode& number) {
  const std::string bare = bare_number(number.text);
  double value = 0;
  if (std::from_chars(bare.data(), bare.data() + bare.size(), value).ec == std::errc()) {
    return value;
  }
  const bool underflow = has_text(bare, "e-") || without_sign(bare).starts_with("0.0");
  const double magnitude = underflow ? 0 : std::numeric_limits<double>::infinity();
  return bare.starts_with('-') ? -magnitude : magnitude;
}

std::optional<std::int64_t> integer_value(const ConfigNode& node) {
  if (node.kind == Kind::Integer) {
    const std::string bare = bare_number(node.text);
    std::int64_t value = 0;
    if (std::from_chars(bare.data(), bare.data() + bare.size(), value).ec == std::errc()) {
      return value;
    }
  } else if (node.kind == Kind::Float) {
    const double value = float_value(node);
    if (value == std::trunc(value) && std::abs(value) < 0x1p63) {
      return static_cast<std::int64_t>(value);
    }
  }
  return std::nullopt;
}

std::string format_float(double value) {
  if (std::isnan(value)) return "nan";
  std::string text = fmt::format("{}", value);
  if (text.find_first_not_of("-0123456789") == std::string::npos) text += ".0";
  return text;
}

std::string python_text(const ConfigNode& scalar) {
  switch (scalar.kind) {
    case Kind::Null:
      return "None";
    case Kind::Boolean:
      return boolean_value(scalar) ? "True" : "False";
    case Kind::Integer:
      return bare_number(scalar.text);
    case Kind::Float:
      return format_float(float_value(scalar));
    default:
      return scalar.text;
  }
}

std::string escape_interpolations(std::string_view literal) {
  return resize_escapes(literal, [](std::size_t run) { return 2 * run + 1; });
}

std::string unescape_interpolations(std::string_view escaped) {
  return resize_escapes(escaped, [](std::size_t run) { return run / 2; });
}

}  // namespace mctsnet::detail
