#pragma once

#include "baselines/minimax.h"
#include "baselines/tree_search.h"

namespace mctsnet::detail {

/// The values and the root's moves, with a policy of zeros and no move chosen yet.
Decision describe_root(const GameSpec& spec, const SearchStatistics& statistics, NodeId root);

/// The move, policy and value that a finished search stands for. The policy is the share of the
/// visits or, with none, the prior. Only MoveRule::kMinimax needs `minimax`.
Decision decide_at_root(const GameSpec& spec, const SearchStatistics& statistics, NodeId root,
                        const TreeSearchSettings& settings, Minimax* minimax, Rng& rng);

}  // namespace mctsnet::detail
