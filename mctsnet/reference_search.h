// MCTSnet for one tree at a time, with a tensor in each node and plain autograd. It is here to be
// read beside the formulas in docs/method.md, and to check and time the batched search against.
#pragma once

#include "mctsnet/network.h"
#include "mctsnet/trace.h"

namespace mctsnet {

/// The same result as `trace_search`, many times slower. Needs at least one simulation.
Trace trace_reference_search(MctsNet& net, const Game& model, const States& roots,
                             PathChooser& chooser, const TraceSettings& settings);

}  // namespace mctsnet
