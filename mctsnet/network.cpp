#include "mctsnet/network.h"

#include <utility>

#include "mctsnet/features.h"
#include "mctsnet/tally.h"

namespace mctsnet {

MctsNet::MctsNet(const Config& config, const GameSpec& spec, std::shared_ptr<Tower> shared_tower)
    : tower(register_module("tower", std::move(shared_tower))),
      embedding(register_module("embedding", Embeddings::make(config["embedding"], spec, *tower))),
      shapes{.actions = spec.actions,
             .players = spec.players,
             .value_size = ValueCoding(spec).size(),
             .memory = embedding->shape(),
             .discount = spec.discount,
             .max_return = spec.max_return},
      outcome(register_module("outcome",
                              torch::nn::Linear(detail::outcome_size(spec), shapes.memory.size()))),
      backup(register_module("backup", Backups::make(config["backup"], shapes))),
      simulation_policy(register_module(
          "simulation_policy", SimulationPolicies::make(config["simulation_policy"], shapes))),
      readout(register_module("readout", Readouts::make(config["readout"], shapes))) {}

Embedded MctsNet::embed(const Game& model, const States& turns) const {
  const TowerOutput output = tower->forward(model, turns);
  return {embedding->forward(output), output.log_prior.masked_fill(output.legal.logical_not(), 0),
          output};
}

Tensor MctsNet::back_up(const Tensor& parent, const Tensor& child, const Edges& edges) const {
  const Tensor updated = backup->forward(parent, child, edges);
  return shapes.memory.has_tally ? detail::with_tally(shapes, updated, parent, child, edges)
                                 : updated;
}

Neighbourhood MctsNet::for_policy(Neighbourhood nodes) const {
  if (simulation_policy->reads_readout()) {
    nodes.readout_log_policy =
        masked_log_softmax(readout->forward(nodes).policy_logits, nodes.legal) * nodes.legal;
  }
  return nodes;
}

Tensor Neighbourhood::by_action(const Tensor& per_child) const {
  return per_child.new_zeros({visits.numel()})
      .index_copy(0, child_slot, per_child.flatten())
      .view_as(visits);
}

}  // namespace mctsnet
