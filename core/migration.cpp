#include "core/migration.h"

#include <algorithm>

#include <nlohmann/json.hpp>

namespace mctsnet {

int released_result_version(const Config& config) {
  const Json all = config.to_json();
  const auto at = [&](const char* key) {
    const Json::json_pointer place(key);
    return all.contains(place) ? all[place] : Json();
  };
  const Json game = at("/game/name");
  const bool leaked = (at("/data/name") == "exhaustive" && at("/data/share") != 1 &&
                       at("/trainer/symmetries") == true) ||
                      (game == "go" && !at("/positions").is_null());
  const bool moved_idle_weights = at("/trainer/estimator/weight") == 0 ||
                                  at("/trainer/loss/value_weight") == 0 ||
                                  at("/trainer/value_weight") == 0;
  const auto took_shipped_tower = [](const Json& baseline) {
    return baseline.contains("checkpoint") && baseline["checkpoint"] == "pretrained" &&
           baseline.value("leaves", Json("network")) == "network";
  };
  const Json baselines = at("/baselines");
  const Json frozen = at("/trainer/search/frozen");
  const bool was_unfair =
      baselines.is_object() &&
      (std::any_of(baselines.begin(), baselines.end(), took_shipped_tower) ||
       std::count(frozen.begin(), frozen.end(), Json("tower")) == 0 ||
       !at("/agent/seconds").is_null() || game == "sokoban" || game == "gridworld");
  return leaked || moved_idle_weights || was_unfair ? 1 : 2;
}

}  // namespace mctsnet
