#include "core/config/config_file.h"

#include <algorithm>
#include <utility>

#include "core/config/cursor.h"
#include "core/config/limits.h"
#include "core/config/yaml_reader.h"
#include "core/error.h"
#include "core/files.h"
#include "core/strings.h"

namespace mctsnet::detail {
namespace {

using Type = Default::Type;

// Looks at every comment above the first value.
std::optional<std::string> read_package_header(std::string_view text, const std::string& source) {
  int line_number = 0;
  for (const std::string& line : split(text, '\n')) {
    Cursor cursor(trim(line), fmt::format("{}:{}", source, ++line_number));
    if (cursor.done() || cursor.at("---") || cursor.at("%")) continue;
    if (!cursor.accept("#")) break;
    cursor.skip_spaces();
    if (cursor.take_until(": \t") != "@package") continue;
    cursor.accept(":");
    cursor.skip_spaces();
    const std::string_view package = cursor.take_until(" \t");
    cursor.skip_spaces();
    if (package.empty() || !(cursor.done() || cursor.at("#"))) {
      cursor.fail("expected '# @package NAME'");
    }
    return std::string(package);
  }
  return std::nullopt;
}

// Reads "PATH" or "PATH@PACKAGE" into the entry's group and package.
void set_target(Default& entry, std::string_view target) {
  const std::size_t at = target.find('@');
  entry.group = target.substr(0, at);
  if (at != std::string_view::npos) entry.package = target.substr(at + 1);
  if (has_text(target, "${")) {
    throw InputError("{}: interpolation in a defaults list is not supported", entry.origin);
  }
  if (has_text(entry.group, "..")) {
    throw InputError("{}: '..' is not supported; a path that starts with / begins at the top",
                     entry.origin);
  }
}

Default parse_file_entry(const ConfigNode& item) {
  Default entry{.origin = item.origin};
  if (item.text == "_self_") return entry;
  entry.type = Type::File;
  set_target(entry, item.text);
  const std::size_t slash = entry.group.rfind('/');
  const bool in_group = slash != std::string::npos;
  entry.options = {entry.group.substr(in_group ? slash + 1 : 0)};
  entry.group.resize(in_group ? std::max<std::size_t>(slash, 1) : 0);  // "/name" keeps its slash.
  return entry;
}

Default parse_group_entry(const ConfigNode& choice) {
  Default entry{.type = Type::Group, .origin = choice.origin, .options = option_names(choice)};
  std::vector<std::string> words = split(choice.name, ' ');
  std::erase(words, "");
  if (words.empty()) throw InputError("{}: the group has no name", entry.origin);
  set_target(entry, words.back());
  words.pop_back();
  for (const std::string& word : words) {
    if (word == "optional") {
      entry.optional = true;
    } else if (word == "override") {
      entry.type = Type::Override;
    } else {
      throw InputError("{}: expected 'optional' or 'override' before the group, got '{}'",
                       entry.origin, excerpt(word));
    }
  }
  return entry;
}

Default parse_entry(const ConfigNode& item) {
  if (item.is_scalar() && item.kind != Kind::Null) return parse_file_entry(item);
  if (item.is_map() && item.children.size() == 1) return parse_group_entry(item.children.front());
  throw InputError("{}: an entry of a defaults list is a name or a single 'group: option'",
                   item.origin);
}

std::vector<Default> parse_defaults(const ConfigNode& list) {
  if (!list.is_list()) {
    throw InputError("{}: 'defaults' must be a list, not {}", list.origin, describe(list));
  }
  std::vector<Default> defaults;
  bool seen_self = false;
  bool seen_override = false;
  for (const ConfigNode& item : list.children) {
    const Type type = defaults.emplace_back(parse_entry(item)).type;
    if (type == Type::Override) {
      seen_override = true;
    } else if (type == Type::Self) {
      if (std::exchange(seen_self, true)) throw InputError("{}: a second _self_", item.origin);
    } else if (seen_override) {
      throw InputError("{}: only _self_ may follow an 'override' in a defaults list", item.origin);
    }
  }
  if (!seen_self) defaults.emplace_back();
  return defaults;
}

std::string option_name(const ConfigNode& value) {
  if (!value.is_scalar() || value.kind == Kind::Null) {
    throw InputError("{}: expected the name of an option, got {}", value.origin, describe(value));
  }
  return value.text;
}

}  // namespace

ConfigFile read_config_file(const std::filesystem::path& path) {
  const std::string text = read_text_file(path, kMaxFileBytes);
  ConfigNode values = read_yaml(text, path.string());
  if (!values.is_map()) {
    throw InputError("{}: a config file must hold a map, not {}", values.origin, describe(values));
  }
  const ConfigNode defaults =
      values.find("defaults") ? values.take("defaults") : ConfigNode{.kind = Kind::List};
  return {.package = read_package_header(text, path.string()),
          .defaults = parse_defaults(defaults),
          .values = std::move(values)};
}

std::vector<std::string> option_names(const ConfigNode& value) {
  if (value.kind == Kind::Null) return {};
  if (!value.is_list()) return {option_name(value)};
  std::vector<std::string> names;
  names.reserve(value.children.size());
  for (const ConfigNode& item : value.children) names.push_back(option_name(item));
  return names;
}

}  // namespace mctsnet::detail
