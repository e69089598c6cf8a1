// The variables and loops of a plan's file.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>

#include <nlohmann/json.hpp>

#include "core/config/config.h"

namespace mctsnet {

/// Cheap to copy. A value may use other variables, which are looked up where it is used.
class PlanVariables {
 public:
  /// A copy with those of the map too.
  PlanVariables with(const Json& values) const;

  /// With each $name and ${name} replaced, in keys too. One that stands alone keeps its type.
  Config expand(const Config& value) const;
  /// That of `key` as text, or "" if the map has none.
  std::string text(const Config& map, const std::string& key) const;

  /// Calls `visit` for each combination of the map's `for` that meets its `when`.
  void repeat(const Config& map, const std::function<void(const PlanVariables&)>& visit) const;

  /// Whether this or any copy has looked it up.
  bool has_used(const std::string& name) const { return usage_->names.contains(name); }

 private:
  struct Usage {
    std::set<std::string> names;
    std::size_t steps = 0;
  };

  Json expand(const Json& value, const Config& source, int depth) const;
  Json value_of(const std::string& name, const Config& source, int depth) const;
  void count_steps(std::size_t steps, const Config& source) const;

  std::map<std::string, std::shared_ptr<const Json>> values_;
  std::shared_ptr<Usage> usage_ = std::make_shared<Usage>();
};

}  // namespace mctsnet
