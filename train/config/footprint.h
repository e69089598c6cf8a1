// Refuses a training step that cannot fit in memory, before any work is done. What a position
// costs is measured on a few of them, so that it holds for a network that this file never saw.
#pragma once

#include "mctsnet/model.h"
#include "train/stage.h"

namespace mctsnet::detail {

/// `config` is the whole job's. Throws InputError with the estimate and a remedy.
void check_tower_stage_fits(const Config& config, const Game& game, const Model& model,
                            const Stage& stage);

/// Each example is searched `searches` times, with up to `simulations`.
void check_search_stage_fits(const Config& config, const Game& game, const Model& model,
                             const Stage& stage, int searches, int simulations);

}  // namespace mctsnet::detail
