#include "games/proofs.h"

#include <utility>

#include "games/state_bytes.h"

namespace mctsnet {

std::optional<PlayerValues> Proofs::outcome(Step step) const {
  const NodeId child = forest_->edge(step.edge).child;
  if (child == kNone || !is_proven(child) || !forest_->is_current(step)) return std::nullopt;
  return forest_->rewards(step.edge) + (forest_->model().spec().discount * values(child));
}

bool Proofs::is_loss(Step step) const {
  const std::optional<PlayerValues> known = outcome(step);
  return known && (*known)[forest_->node(step.parent).mover] <= -forest_->model().spec().max_return;
}

void Proofs::prove_path(int tree) {
  if (proving_ == Proving::kOff) return;
  proofs_.resize(forest_->size());
  const Path& path = forest_->path(tree);
  bool goes_on = prove(path.leaf);
  for (auto step = path.steps.rbegin(); goes_on && step != path.steps.rend(); ++step)
    goes_on = prove(step->parent);
}

std::vector<ProvenMove> Proofs::take_moves() { return std::exchange(moves_, {}); }

bool Proofs::prove(NodeId id) {
  if (is_proven(id)) return true;
  std::optional<Proof> proof = deduce(id);
  if (!proof) return false;
  proof->stamp = forest_->stamp(id);
  proofs_[id] = proof;

  const Node& node = forest_->node(id);
  const GameSpec& spec = forest_->model().spec();
  if (proving_ == Proving::kLines && node.is_turn() &&
      (spec.is_puzzle ? proof->is_solution : proof->values[node.mover] > -spec.max_return)) {
    moves_.push_back(
        {node.tree, hash_bytes(bytes_of(forest_->state(id))), proof->action, proof->values});
  }
  return true;
}

std::optional<Proofs::Proof> Proofs::deduce(NodeId id) const {
  const Game& game = forest_->model();
  const Node& node = forest_->node(id);
  if (node.is_over())
    return Proof{.is_solution = proving_ == Proving::kLines && game.is_solved(forest_->state(id))};

  std::optional<Proof> best;
  Proof mean{.is_solution = true};
  bool are_all_proven = true;
  const auto merit = [&](const Proof& proof) {
    return std::pair(proof.is_solution, proof.values[node.mover]);
  };
  for (EdgeId edge = node.first_edge; edge < node.end_edge(); ++edge) {
    const std::optional<PlayerValues> values = outcome({id, edge});
    are_all_proven &= values.has_value();
    if (!values) continue;
    const Proof move{.values = *values,
                     .action = forest_->edge(edge).action,
                     .is_solution = proofs_[forest_->edge(edge).child]->is_solution};
    if (node.is_chance()) {
      mean.values +=
          static_cast<float>(game.chance_probability(forest_->state(id), move.action)) * *values;
      mean.is_solution &= move.is_solution;
    } else if (!best || merit(move) > merit(*best)) {
      best = move;
    }
  }
  if (are_all_proven) return node.is_chance() ? mean : best;
  // If nothing could be better, the other moves need no proof.
  const bool suffices =
      best && (best->is_solution || best->values[node.mover] >= game.spec().max_return);
  return suffices ? best : std::nullopt;
}

}  // namespace mctsnet
