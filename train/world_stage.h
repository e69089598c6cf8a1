// Training a model of a game's rules.
#pragma once

#include <memory>

#include "nets/world_net.h"
#include "train/stage.h"

namespace mctsnet {

/// An example's policy is the move whose transition is to be learned.
std::unique_ptr<Stage> make_world_stage(GamePtr game, std::shared_ptr<WorldNet> net,
                                        const StageSettings& settings);

}  // namespace mctsnet
