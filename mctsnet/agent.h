#pragma once

#include <memory>

#include "games/agent.h"

namespace mctsnet {

struct MctsNet;
class PackedMctsNet;

struct MctsNetSettings {
  Budget budget;
  /// Of π while descending. Training draws at 1; at 0 every simulation takes π's favourite.
  double simulation_temperature = 1;
  /// Of the readout's policy, from which the move is drawn.
  double temperature = 0;
  bool reuse_subtree = false;
  bool transpositions = false;
  bool follows_proofs = false;
  /// On a clock: whether a readout's own doubt replaces the rule that every search has.
  bool trusts_learned_doubt = true;
  /// A world model's solutions prove nothing.
  bool imagines = false;
};

/// `model` is what the search plans in: the game itself, or a stand-in such as `make_sham`'s.
/// The parts that `copy` has run on Eigen.
std::unique_ptr<Agent> make_mctsnet_agent(GamePtr model, std::shared_ptr<MctsNet> net,
                                          const MctsNetSettings& settings,
                                          std::shared_ptr<const PackedMctsNet> copy = {});
std::unique_ptr<Agent> make_mctsnet_agent(GamePtr model, std::shared_ptr<const PackedMctsNet> net,
                                          const MctsNetSettings& settings);

}  // namespace mctsnet
