#pragma once

#include "baselines/minimax.h"
#include "baselines/tree_search.h"

namespace mctsnet::detail {

/// The move, policy and value that a finished search stands for. The policy is the share of the
/// visits or, with none, the prior. Only MoveRule::kMinimax needs `minimax`.
Decision decide_at_root(const GameSpec& spec, const SearchStatistics& statistics, NodeId root,
                        const TreeSearchSettings& settings, Minimax* minimax, Rng& rng);

}  // namespace mctsnet::detail
