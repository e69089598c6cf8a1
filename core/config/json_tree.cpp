#include "core/config/json_tree.h"

#include <nlohmann/json.hpp>

#include "core/config/limits.h"
#include "core/config/scalar.h"

namespace mctsnet::detail {
namespace {

ConfigNode convert(const Json& json, const std::string& origin, std::size_t depth) {
  check_depth(depth, origin);
  const auto scalar = [&](Kind kind, std::string text) {
    return ConfigNode{.kind = kind, .text = std::move(text), .origin = origin};
  };
  if (json.is_null()) return scalar(Kind::Null, "");
  if (json.is_boolean()) return scalar(Kind::Boolean, json.dump());
  if (json.is_number_integer()) return scalar(Kind::Integer, json.dump());
  if (json.is_number_float()) return scalar(Kind::Float, format_float(json.get<double>()));
  if (!json.is_structured()) return scalar(Kind::String, json.get<std::string>());

  ConfigNode node{.kind = json.is_object() ? Kind::Map : Kind::List, .origin = origin};
  for (const auto& item : json.items()) {
    node.children.push_back(convert(item.value(), origin, depth + 1));
    if (node.is_map()) node.children.back().name = item.key();
  }
  return node;
}

Json integer_to_json(const ConfigNode& node) {
  const std::string digits = python_text(node);
  Json parsed = Json::parse(digits, nullptr, /*allow_exceptions=*/false);
  return parsed.is_number_integer() ? std::move(parsed) : Json(digits);
}

}  // namespace

ConfigNode tree_from_json(const Json& json, const std::string& origin) {
  return convert(json, origin, 0);
}

Json tree_to_json(const ConfigNode& node) {
  switch (node.kind) {
    case Kind::Null:
      return nullptr;
    case Kind::Boolean:
      return boolean_value(node);
    case Kind::Integer:
      return integer_to_json(node);
    case Kind::Float:
      return float_value(node);
    case Kind::List: {
      Json list = Json::array();
      for (const ConfigNode& child : node.children) list.push_back(tree_to_json(child));
      return list;
    }
    case Kind::Map: {
      Json map = Json::object();
      for (const ConfigNode& child : node.children) map[child.name] = tree_to_json(child);
      return map;
    }
    default:
      return node.text;
  }
}

}  // namespace mctsnet::detail
