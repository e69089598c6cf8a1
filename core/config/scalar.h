// What type a piece of text has, and what value.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/config/node.h"

namespace mctsnet::detail {

/// Interpolation if the text holds "${", or else String.
Kind quoted_kind(std::string_view text);
/// The type of unquoted text in a file, where "yes", "off" and ".inf" are no strings.
Kind yaml_kind(std::string_view text);
/// The type of unquoted text in an override, where "inf" is no string.
Kind override_kind(std::string_view text);

bool boolean_value(const ConfigNode& boolean);
/// Of an Integer or a Float.
double float_value(const ConfigNode& number);
/// Nothing unless the node is a whole number that fits: 1e6 is one.
std::optional<std::int64_t> integer_value(const ConfigNode& node);

/// The shortest text that reads back as the same Float.
std::string format_float(double value);
/// A scalar as Python prints it, which is how Hydra puts it in a string: "True", "1000", "0.0001".
std::string python_text(const ConfigNode& scalar);

/// The text of an Interpolation that resolves to `literal`.
std::string escape_interpolations(std::string_view literal);
/// The inverse. A "${" that was not escaped stays as it is.
std::string unescape_interpolations(std::string_view escaped);

}  // namespace mctsnet::detail
