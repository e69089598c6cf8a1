// Training a policy with the clipped objective of Schulman et al. (2017).
#pragma once

#include <memory>

#include "train/stage.h"

namespace mctsnet {

struct PpoSettings {
  double clip = 0.2;
  double value_weight = 0.5;
  double entropy_weight = 0.01;
};

/// Its examples must have Label::on_policy.
std::unique_ptr<Stage> make_ppo_stage(GamePtr game, std::shared_ptr<Tower> tower,
                                      const PpoSettings& ppo, const StageSettings& settings);

}  // namespace mctsnet
