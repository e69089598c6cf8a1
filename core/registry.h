#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/config/config.h"
#include "core/error.h"

namespace mctsnet {

/// The kinds of one thing that a config can name: games, agents, backup rules. `Product` is made
/// from a config whose `name` picks the kind, and from `Args`. A kind adds itself with
///
///     const bool registered = Backups::add<GruBackup>("gru");
template <class Product, class... Args>
class Registry {
 public:
  using Factory = std::function<Product(const Config&, Args...)>;

  static bool add(std::string name, Factory factory) {
    const bool is_new = factories().emplace(std::move(name), std::move(factory)).second;
    check(is_new, "each name is registered once");
    return true;
  }

  /// For a `Kind` whose constructor takes the config and `Args`.
  template <class Kind>
  static bool add(std::string name) {
    return add(std::move(name), [](const Config& config, Args... args) {
      return std::make_shared<Kind>(config, args...);
    });
  }

  static Product make(const Config& config, Args... args) {
    return named(config["name"])(config, args...);
  }

  static const Factory& named(const Config& name) { return factories().at(name.one_of(names())); }

  static std::vector<std::string> names() {
    std::vector<std::string> names;
    for (const auto& [name, factory] : factories()) names.push_back(name);
    return names;
  }

 private:
  static std::map<std::string, Factory>& factories() {
    static std::map<std::string, Factory> factories;
    return factories;
  }
};

}  // namespace mctsnet
