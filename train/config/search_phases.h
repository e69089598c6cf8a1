// How the search's steps are shared between its main stage and the two in which the tower learns
// too.
#pragma once

#include <vector>

#include "core/config/config.h"
#include "train/search_stage.h"

namespace mctsnet::detail {

struct SearchPhase {
  SearchStageSettings settings;
  Objective objective;
  std::int64_t last_step = 0;
};

/// In order, for the steps after `first_step`. `main` is always among them, and another only if it
/// has a step.
std::vector<SearchPhase> read_search_phases(const Config& trainer, const SearchStageSettings& main,
                                            const Objective& objective, int tower_batch,
                                            std::int64_t first_step, std::int64_t last_step);

}  // namespace mctsnet::detail
