#pragma once

#include "data/data_settings.h"

namespace mctsnet::detail {

/// A game without a solver of its own may be far too large for the tablebase, which would then give
/// up on one position after another. Throws InputError, with the keys to set, if that is so at
/// `ply`.
void check_within_reach(const GamePtr& game, const DataSettings& settings, int ply);

}  // namespace mctsnet::detail
