// Training an MCTSnet whose π ranks a puzzle's whole frontier. The solver knows how far each open
// move is from a solution, so π needs no REINFORCE: it is told which it should have taken.
#pragma once

#include "train/search_stage.h"

namespace mctsnet {

/// `loss` is the readout's, at every node. Of `settings.candidates` examples, the one that is
/// furthest from its solution is searched. A validation's loss is the share of the simulations
/// used, and its accuracy the share of its positions solved.
std::unique_ptr<Stage> make_frontier_stage(GamePtr game, std::shared_ptr<MctsNet> net, LossPtr loss,
                                           const SearchStageSettings& settings);

}  // namespace mctsnet
