#pragma once

#include <array>
#include <memory>

#include "mctsnet/parts.h"

namespace mctsnet {

/// The config groups that describe an MCTSnet, beside its tower.
inline constexpr std::array kSearchParts{"embedding", "backup", "simulation_policy", "readout"};

/// N new turns.
struct Embedded {
  Tensor memory;     // [N, H]
  Tensor log_prior;  // [N, A], 0 where illegal, which is safe to compute with
  TowerOutput tower;
};

/// The weights of one MCTSnet. They do not depend on the number of simulations.
struct MctsNet : torch::nn::Module {
  /// `config` holds the groups of kSearchParts.
  MctsNet(const Config& config, const GameSpec& spec, std::shared_ptr<Tower> shared_tower);

  torch::TensorOptions options() const { return tower->options(); }

  /// The tower, and ε.
  Embedded embed(const Game& model, const States& turns) const;

  /// β, and the tally if the memory has one.
  Tensor back_up(const Tensor& parent, const Tensor& child, const Edges& edges) const;

  bool reads_context() const {
    return simulation_policy->reads_context() || readout->reads_context();
  }

  /// `nodes`, with the readout's log policy if π reads it.
  Neighbourhood for_policy(Neighbourhood nodes) const;

  std::shared_ptr<Tower> tower;
  std::shared_ptr<Embedding> embedding;
  Shapes shapes;
  /// Where nobody is to move, the tower has nothing to say: the end of the game and a chance node
  /// get a learned vector for each kind of reward instead.
  torch::nn::Linear outcome;
  std::shared_ptr<Backup> backup;
  std::shared_ptr<SimulationPolicy> simulation_policy;
  std::shared_ptr<Readout> readout;
};

}  // namespace mctsnet
