#include "core/config/frozen.h"

#include <nlohmann/json.hpp>

#include "core/config/node.h"

namespace mctsnet {
namespace {

Json freeze_node(const detail::ConfigNode& node) {
  Json children = Json::array();
  for (const detail::ConfigNode& child : node.children) children.push_back(freeze_node(child));
  return {{"name", node.name},     {"kind", static_cast<int>(node.kind)}, {"text", node.text},
          {"origin", node.origin}, {"referenced", node.referenced},       {"children", children}};
}

detail::ConfigNode thaw_node(const Config& frozen) {
  detail::ConfigNode node{.kind = static_cast<detail::Kind>(
                              frozen["kind"].integer(0, static_cast<int>(detail::Kind::Map))),
                          .text = frozen["text"].text(),
                          .origin = frozen["origin"].text(),
                          .name = frozen["name"].text(),
                          .referenced = frozen["referenced"].boolean()};
  for (const Config& child : frozen["children"].items()) node.children.push_back(thaw_node(child));
  return node;
}

Json node_origins(const detail::ConfigNode& node) {
  if (!node.is_map()) return node.origin;
  Json origins = Json::object();
  for (const detail::ConfigNode& child : node.children) origins[child.name] = node_origins(child);
  return origins;
}

void restore_origins(detail::ConfigNode& node, const Json& origins) {
  if (origins.is_string() && !node.origin.starts_with("override")) node.origin = origins;
  for (detail::ConfigNode& child : node.children) {
    if (origins.contains(child.name)) restore_origins(child, origins[child.name]);
  }
}

}  // namespace

Json origins_of(const Config& config) { return node_origins(detail::ConfigAccess::unwrap(config)); }

Config with_origins(const Config& config, const Json& origins) {
  detail::ConfigNode copy = detail::ConfigAccess::unwrap(config);
  restore_origins(copy, origins);
  return detail::ConfigAccess::wrap(std::move(copy), config.key());
}

Json freeze(const Config& config) { return freeze_node(detail::ConfigAccess::unwrap(config)); }

Config thaw(const Json& frozen, const std::string& source) {
  return detail::ConfigAccess::wrap(thaw_node(Config::from_json(frozen, source)), "");
}

}  // namespace mctsnet
