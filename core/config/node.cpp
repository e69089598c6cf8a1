#include "core/config/node.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/config/spelling.h"
#include "core/config/strings.h"
#include "core/error.h"

namespace mctsnet::detail {

const Node* Node::find(std::string_view key) const {
  if (is_list()) {
    std::size_t index = 0;
    const auto [stop, error] = std::from_chars(key.data(), key.data() + key.size(), index);
    const bool valid =
        error == std::errc() && stop == key.data() + key.size() && index < children.size();
    return valid ? &children[index] : nullptr;
  }
  const auto found = std::ranges::find(children, key, &Node::name);
  return found == children.end() ? nullptr : &*found;
}

Node* Node::find(std::string_view key) { return const_cast<Node*>(std::as_const(*this).find(key)); }

const Node* Node::find_dotted(std::string_view dotted_key) const {
  const Node* node = this;
  for (const std::string& key : split(dotted_key, '.')) {
    if (node) node = node->find(key);
  }
  return node;
}

std::string Node::key_of(const Node& child) const {
  return is_list() ? std::to_string(&child - children.data()) : child.name;
}

std::vector<std::string> Node::keys() const {
  std::vector<std::string> keys;
  keys.reserve(children.size());
  for (const Node& child : children) keys.push_back(key_of(child));
  return keys;
}

void Node::assign(Node value) {
  value.name = std::move(name);
  *this = std::move(value);
}

Node& Node::set(std::string_view key, Node value) {
  check(is_map(), "only a map has keys to set");
  value.name = key;
  if (Node* const existing = find(key)) return *existing = std::move(value);
  return children.emplace_back(std::move(value));
}

Node Node::take(std::string_view key) {
  Node* const child = find(key);
  check(child != nullptr, "the child to take exists");
  Node taken = std::move(*child);
  children.erase(children.begin() + (child - children.data()));
  return taken;
}

std::string describe(const Node& node) {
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

std::string explain_absence(const Node& parent, std::string_view parent_key, std::string_view key) {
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
