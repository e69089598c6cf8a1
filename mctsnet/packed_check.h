// The Eigen path has a second copy of each built-in formula. Somebody may have edited the first, so
// the two are compared before the copy plays.
#pragma once

#include <functional>

#include "mctsnet/model.h"

namespace mctsnet {

/// As Model::pack, but with an obstacle also where the copy computes something else than the
/// modules. Not to be called while a network is running.
Model::Packed pack_if_faithful(const Model& model, const GamePtr& game, bool with_search,
                               bool in_part = false);

/// For SearchStageSettings::pack. Empty unless the copy is faithful, and the hardware plain.
std::function<std::shared_ptr<const PackedMctsNet>()> search_packer(const Model& model,
                                                                    const GamePtr& game);

/// Whether the two give the same memories, π and answers along the same paths.
bool searches_agree(MctsNet& net, const PackedMctsNet& packed, const Game& game);

}  // namespace mctsnet
