#include "core/config/node.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/config/spelling.h"
#include "core/error.h"
#include "core/strings.h"

namespace mctsnet::detail {

const ConfigNode* ConfigNode::find(std::string_view key) const {
  if (is_list()) {
    std::size_t index = 0;
    const auto [stop, error] = std::from_chars(key.data(), key.data() + key.size(), index);
    const bool valid =
        error == std::errc() && stop == key.data() + key.size() && index < children.size();
    return valid ? &children[index] : nullptr;
  }
  const auto found = std::ranges::find(children, key, &ConfigNode::name);
  return found == children.end() ? nullptr : &*found;
}

ConfigNode* ConfigNode::find(std::string_view key) {
  return const_cast<ConfigNode*>(std::as_const(*this).find(key));
}

const ConfigNode* ConfigNode::find_dotted(std::string_view dotted_key) const {
  const ConfigNode* node = this;
  for (const std::string& key : split(dotted_key, '.')) {
    if (node) node = node->find(key);
  }
  return node;
}

std::string ConfigNode::key_of(const ConfigNode& child) const {
  return is_list() ? std::to_string(&child - children.data()) : child.name;
}

std::vector<std::string> ConfigNode::keys() const {
  std::vector<std::string> keys;
  keys.reserve(children.size());
  for (const ConfigNode& child : children) keys.push_back(key_of(child));
  return keys;
}

void ConfigNode::assign(ConfigNode value) {
  value.name = std::move(name);
  *this = std::move(value);
}

ConfigNode& ConfigNode::set(std::string_view key, ConfigNode value) {
  check(is_map(), "only a map has keys to set");
  value.name = key;
  if (ConfigNode* const existing = find(key)) return *existing = std::move(value);
  return children.emplace_back(std::move(value));
}

ConfigNode ConfigNode::take(std::string_view key) {
  ConfigNode* const child = find(key);
  check(child != nullptr, "the child to take exists");
  ConfigNode taken = std::move(*child);
  children.erase(children.begin() + (child - children.data()));
  return taken;
}

std::string describe(const ConfigNode& node) {
  switch (node.kind) {
    case Kind::Null:
      return "null";
    case Kind::List:
      return "a list";
    case Kind::Map:
      return "a map";
    case Kind::String:
      return fmt::format("the string '{}'", excerpt(node.text));
    case Kind::Interpolation:
      return fmt::format("the interpolation '{}'", excerpt(node.text));
    default:
      return excerpt(node.text);
  }
}

std::string explain_absence(const ConfigNode& parent, std::string_view parent_key,
                            std::string_view key) {
  if (parent.is_scalar()) return fmt::format("'{}' is {}, not a map", parent_key, describe(parent));
  if (parent.is_list()) {
    return fmt::format("'{}' is a list of {}, with no element '{}'", parent_key,
                       parent.children.size(), excerpt(key));
  }
  const std::vector<std::string> keys = parent.keys();
  std::string hint = did_you_mean(key, keys);
  if (hint.empty() && !parent_key.empty() && !keys.empty()) {
    hint = fmt::format("; '{}' has: {}", parent_key, excerpt(join(keys, ", ")));
  }
  return fmt::format("no key '{}'{}", excerpt(join(parent_key, '.', key)), hint);
}

}  // namespace mctsnet::detail
