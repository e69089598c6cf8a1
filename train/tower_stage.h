// Training the tower with its own heads, at about 1/M of the search's cost an example.
#pragma once

#include <memory>

#include "mctsnet/loss.h"
#include "train/stage.h"

namespace mctsnet {

std::unique_ptr<Stage> make_tower_stage(GamePtr game, std::shared_ptr<Tower> tower, LossPtr loss,
                                        const StageSettings& settings);

}  // namespace mctsnet
