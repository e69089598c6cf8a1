#include "core/config/resolvers.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

#include <fmt/format.h>

#include "core/config/override.h"
#include "core/config/scalar.h"
#include "core/strings.h"

namespace mctsnet::detail {
namespace {

ConfigNode environment_variable(const std::vector<ConfigNode>& arguments, const Cursor& caller) {
  if (arguments.empty() || arguments.size() > 2) {
    caller.fail("expected ${oc.env:NAME} or ${oc.env:NAME,DEFAULT}");
  }
  const std::string& name = arguments.front().text;
  if (const char* const value = std::getenv(name.c_str())) {
    return {.kind = Kind::String, .text = value};
  }
  if (arguments.size() == 1) {
    caller.fail(fmt::format("the environment variable '{}' is not set", excerpt(name)));
  }
  if (arguments.back().kind == Kind::Null) return {};
  return {.kind = Kind::String, .text = python_text(arguments.back())};
}

ConfigNode decode(const std::vector<ConfigNode>& arguments, const Cursor& caller) {
  if (arguments.size() != 1) caller.fail("expected ${oc.decode:TEXT}");
  const ConfigNode& text = arguments.front();
  if (text.kind == Kind::Null) return {};
  if (has_text(text.text, "${")) caller.fail("decoding an interpolation is not supported");
  return parse_value(text.text, caller.context());
}

ConfigNode local_time(const std::vector<ConfigNode>& arguments, std::time_t now,
                      const Cursor& caller) {
  if (arguments.size() != 1) caller.fail("expected ${now:FORMAT}");
  const std::string& format = arguments.front().text;
  if (has_text(format, "%f")) caller.fail("%f in ${now:...} is not supported");
  std::tm local{};
  localtime_r(&now, &local);
  std::array<char, 1024> text{};
  if (std::strftime(text.data(), text.size(), format.c_str(), &local) == 0) {
    caller.fail("${now:...} gives no text, or too much");
  }
  return {.kind = Kind::String, .text = text.data()};
}

}  // namespace

ConfigNode call_resolver(std::string_view name, const std::vector<ConfigNode>& arguments,
                         std::time_t now, const Cursor& caller) {
  if (!std::ranges::all_of(arguments, &ConfigNode::is_scalar)) {
    caller.fail("a list or map as an argument is not supported");
  }
  if (name == "oc.env") return environment_variable(arguments, caller);
  if (name == "oc.decode") return decode(arguments, caller);
  if (name == "now") return local_time(arguments, now, caller);
  caller.fail(fmt::format(
      "the resolver '{}' is not supported, only oc.env, oc.decode, now and hydra", excerpt(name)));
}

}  // namespace mctsnet::detail
