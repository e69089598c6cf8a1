// Typed, range-checked reading of a resolved config.
#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/json.h"

namespace mctsnet {

namespace detail {
struct ConfigAccess;
struct ConfigNode;
}  // namespace detail

/// A cheap handle to one value in a config tree. Every failure is an InputError that gives the
/// value's dotted key and where it was set. The tree remembers which values were read, so that a
/// key that nobody wanted is an error too.
class Config {
 public:
  /// `origin` says where the values came from, for messages: a checkpoint's path, say.
  static Config from_json(const Json& json, const std::string& origin);
  /// From YAML text, with no defaults list or interpolation.
  static Config from_yaml(std::string_view yaml, const std::string& source = "<yaml>");

  /// The value under `key` of this map.
  Config operator[](std::string_view key) const;
  bool has(std::string_view key) const;
  /// Counts as reading the value if it is null.
  bool is_null() const;
  bool is_list() const;
  bool is_map() const;

  int integer(int least, int most) const;
  std::int64_t wide_integer(std::int64_t least, std::int64_t most) const;
  /// A finite number in [least, most].
  double number(double least, double most) const;
  bool boolean() const;
  /// Any scalar but null, as it was written.
  std::string text() const;
  /// A path, with a leading "~/" expanded.
  std::filesystem::path path() const;
  /// The text, which must be one of `names`.
  std::string one_of(const std::vector<std::string>& names) const;
  /// The option that the text names.
  template <class T>
  T choice(std::initializer_list<std::pair<std::string_view, T>> options) const;

  std::vector<Config> items() const;
  std::vector<std::pair<std::string, Config>> entries() const;

  /// A copy of this map, under the same dotted key and with nothing read yet, in which the
  /// existing `key` has `value`'s content and origin.
  Config with(std::string_view key, const Config& value) const;
  /// The same, but without the existing `key`.
  Config without(std::string_view key) const;

  /// Does not count as reading.
  Json to_json() const;
  /// The dotted key from the root.
  std::string key() const;
  /// Where it was set: "FILE:LINE", or an override.
  std::string origin() const;
  bool is_from_command_line() const;

  /// Counts everything below as read.
  void ignore() const;
  /// Fails on the first value below that was never read, with the nearest known spelling.
  void reject_unread() const;
  /// Fails with "KEY: PROBLEM (set in WHERE)".
  [[noreturn]] void fail(std::string_view problem) const;

 private:
  friend struct detail::ConfigAccess;

  Config(std::shared_ptr<const detail::ConfigNode> node, std::string key)
      : node_(std::move(node)), key_(std::move(key)) {}

  Config child(const detail::ConfigNode& node) const;
  /// Counts the value as read if `holds` and it is not "???"; fails otherwise.
  void expect(bool holds, std::string_view expectation) const;

  std::shared_ptr<const detail::ConfigNode> node_;  // Keeps the whole tree alive.
  std::string key_;
};

/// Composition's way into and out of a Config.
struct detail::ConfigAccess {
  static Config wrap(ConfigNode root, std::string key);
  static const ConfigNode& unwrap(const Config& config) { return *config.node_; }
};

template <class T>
T Config::choice(std::initializer_list<std::pair<std::string_view, T>> options) const {
  std::vector<std::string> names;
  for (const auto& option : options) names.emplace_back(option.first);
  const std::string name = one_of(names);
  const auto* option = options.begin();
  while (option->first != name) ++option;
  return option->second;
}

}  // namespace mctsnet
