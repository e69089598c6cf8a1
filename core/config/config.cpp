#include "core/config/config.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <nlohmann/json.hpp>

#include "core/config/json_tree.h"
#include "core/config/node.h"
#include "core/config/scalar.h"
#include "core/config/spelling.h"
#include "core/config/yaml_reader.h"
#include "core/error.h"
#include "core/strings.h"

namespace mctsnet {
namespace {

using detail::ConfigNode;
using detail::Kind;

void make_literal(ConfigNode& node) {
  if (node.kind == Kind::Interpolation) {
    node.kind = Kind::String;
    node.text = detail::unescape_interpolations(node.text);
  }
  for (ConfigNode& child : node.children) make_literal(child);
}

void mark_all_read(const ConfigNode& node) {
  node.read.set();
  for (const ConfigNode& child : node.children) mark_all_read(child);
}

// Whether the program has looked at the node or at anything below it.
bool was_wanted(const ConfigNode& node) {
  return node.read.is_set() || node.referenced || std::ranges::any_of(node.children, was_wanted);
}

}  // namespace

Config detail::ConfigAccess::wrap(ConfigNode root, std::string key) {
  return {std::make_shared<const ConfigNode>(std::move(root)), std::move(key)};
}

Config Config::from_json(const Json& json, const std::string& origin) {
  return detail::ConfigAccess::wrap(detail::tree_from_json(json, origin), "");
}

Config Config::from_yaml(std::string_view yaml, const std::string& source) {
  ConfigNode root = detail::read_yaml(yaml, source);
  make_literal(root);
  return detail::ConfigAccess::wrap(std::move(root), "");
}

Config Config::operator[](std::string_view key) const {
  expect(is_map(), "a map");
  if (const ConfigNode* const found = node_->find(key)) {
    // Its name is now known to be right, so that any blame falls on the keys below it.
    if (!found->children.empty()) found->read.set();
    return child(*found);
  }

  const std::string wanted(key);
  const std::string dotted = detail::join(key_, '.', key);
  for (const ConfigNode& sibling : node_->children) {
    if (was_wanted(sibling) || did_you_mean(sibling.name, {wanted}).empty()) continue;
    throw InputError("{}: missing; is '{}' (set in {}) a misspelling of it?", dotted, sibling.name,
                     sibling.origin);
  }
  throw InputError("{}: missing from the map set in {}", dotted, node_->origin);
}

bool Config::has(std::string_view key) const {
  if (!is_map()) return false;
  node_->read.set();
  return node_->find(key) != nullptr;
}

bool Config::is_null() const {
  if (node_->kind != Kind::Null) return false;
  node_->read.set();
  return true;
}

bool Config::is_list() const { return node_->is_list(); }
bool Config::is_map() const { return node_->is_map(); }

int Config::integer(int least, int most) const {
  return static_cast<int>(wide_integer(least, most));
}

std::int64_t Config::wide_integer(std::int64_t least, std::int64_t most) const {
  const std::optional<std::int64_t> value = detail::integer_value(*node_);
  expect(value && *value >= least && *value <= most,
         fmt::format("an integer from {} to {}", least, most));
  return *value;
}

double Config::number(double least, double most) const {
  const bool numeric = node_->kind == Kind::Integer || node_->kind == Kind::Float;
  const double value = numeric ? detail::float_value(*node_) : 0;
  expect(numeric && std::isfinite(value) && value >= least && value <= most,
         fmt::format("a number from {} to {}", least, most));
  return value;
}

bool Config::boolean() const {
  expect(node_->kind == Kind::Boolean, "true or false");
  return detail::boolean_value(*node_);
}

std::string Config::text() const {
  expect(node_->is_scalar() && node_->kind != Kind::Null, "text");
  return node_->text;
}

std::filesystem::path Config::path() const {
  expect(node_->is_scalar() && node_->kind != Kind::Null && !node_->text.empty(), "a path");
  const std::string& written = node_->text;
  if (!written.starts_with("~/")) return written;
  const char* const home = std::getenv("HOME");
  if (!home) fail("cannot expand '~': HOME is not set");
  return home + written.substr(1);
}

std::string Config::one_of(const std::vector<std::string>& names) const {
  const std::string expectation = "one of " + detail::join(names, ", ");
  expect(node_->is_scalar() && node_->kind != Kind::Null, expectation);
  const std::string& name = node_->text;
  if (std::ranges::find(names, name) == names.end()) {
    fail(fmt::format("expected {}, got '{}'{}", expectation, detail::excerpt(name),
                     did_you_mean(name, names)));
  }
  return name;
}

std::vector<Config> Config::items() const {
  expect(is_list(), "a list");
  std::vector<Config> items;
  items.reserve(node_->children.size());
  for (const ConfigNode& item : node_->children) items.push_back(child(item));
  return items;
}

std::vector<std::pair<std::string, Config>> Config::entries() const {
  expect(is_map(), "a map");
  std::vector<std::pair<std::string, Config>> entries;
  entries.reserve(node_->children.size());
  for (const ConfigNode& entry : node_->children) entries.emplace_back(entry.name, child(entry));
  return entries;
}

Config Config::with(std::string_view key, const Config& value) const {
  const Config replaced = (*this)[key];
  ConfigNode copy = *node_;
  copy.referenced = false;
  copy.set(replaced.node_->name, *value.node_).referenced = false;
  return detail::ConfigAccess::wrap(std::move(copy), key_);
}

Config Config::without(std::string_view key) const {
  ConfigNode copy = *node_;
  copy.referenced = false;
  copy.take(key);
  return detail::ConfigAccess::wrap(std::move(copy), key_);
}

bool Config::is_from_command_line() const { return node_->origin.starts_with("override"); }

Json Config::to_json() const { return detail::tree_to_json(*node_); }

std::string Config::key() const { return key_; }

std::string Config::origin() const { return node_->origin; }

void Config::ignore() const { mark_all_read(*node_); }

void Config::reject_unread() const {
  for (const ConfigNode& entry : node_->children) {
    if (entry.referenced) continue;
    if (was_wanted(entry)) {
      child(entry).reject_unread();
      continue;
    }
    if (is_list()) child(entry).fail("nothing reads this element");
    std::vector<std::string> known;
    for (const ConfigNode& sibling : node_->children) {
      if (was_wanted(sibling)) known.push_back(sibling.name);
    }
    child(entry).fail("unknown key" + did_you_mean(entry.name, known));
  }
}

void Config::fail(std::string_view problem) const {
  throw InputError("{}: {} (set in {})", key_.empty() ? "the config" : key_, problem,
                   node_->origin);
}

Config Config::child(const ConfigNode& node) const {
  return {std::shared_ptr<const ConfigNode>(node_, &node),
          detail::join(key_, '.', node_->key_of(node))};
}

void Config::expect(bool holds, std::string_view expectation) const {
  if (node_->is_missing()) fail(fmt::format("a value is required; give one with {}=VALUE", key_));
  if (!holds) fail(fmt::format("expected {}, got {}", expectation, describe(*node_)));
  node_->read.set();
}

}  // namespace mctsnet
