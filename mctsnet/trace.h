// What goes into a search besides its roots, and what comes out of it.
#pragma once

#include <vector>

#include "mctsnet/network.h"
#include "mctsnet/paths.h"

namespace mctsnet {

struct TraceSettings {
  /// M
  int simulations = 0;
  /// Whether π's gradient stops at its inputs, and so trains π alone.
  bool detach_policy_inputs = false;
};

/// The readouts of B roots at each of R moments.
struct Answers {
  Tensor log_policy;    // [R, B, A], kLogOfZero where illegal
  Tensor value_logits;  // [R, B, V]
  Tensor visits;        // [R, B, A]: the simulations so far through each move

  /// From the readout of R * B `roots`, by moment and then by tree.
  static Answers from(const ReadoutLogits& logits, const Neighbourhood& roots, int trees);
};

/// A search as the loss sees it.
struct Trace {
  /// Before the first simulation and after each: R = M + 1.
  Answers answers;
  /// [M, B]: log π(z_m), summed over the actions drawn in simulation m.
  Tensor path_log_probability;
  /// [M, B]: π's entropy, averaged over those draws.
  Tensor path_entropy;
  /// [M, B]: how many draws there were.
  Tensor path_length;
};

/// A fresh search of each of `roots`, traced for the loss. `model` is what it plans in.
Trace trace_search(MctsNet& net, const Game& model, const States& roots, PathChooser& chooser,
                   const TraceSettings& settings);

}  // namespace mctsnet
