// The four networks of MCTSnet (Guez et al., "Learning to Search with MCTSnets", 2018), as
// interfaces. To add one, derive from it in a new file of this folder, register it under a name,
// and give it a YAML file in its config group. Plain LibTorch is all it needs.
//
// Shapes: A actions, P players, H the size of a memory vector, V the size of a value head.
#pragma once

#include <memory>

#include "core/registry.h"
#include "mctsnet/shapes.h"
#include "nets/tower.h"

namespace mctsnet {

/// E moves in the search, each from a parent to a child.
struct Edges {
  /// [E, T]: each player's reward, by how many seats the viewpoint moves on (one-hot), whether the
  /// game is over, and the action (one-hot; all zero for an outcome of chance).
  Tensor transition;
  /// [E, S]: the parent's and the edge's visits, and the action's prior, each on a few scales.
  Tensor statistics;
  /// [E, C]: what Backup::pool_siblings made of the parent's other children. Undefined without one.
  Tensor siblings;
  /// [E, H]: the parent's memory as ε made it. Only a backup that asks for it gets it.
  Tensor first_memory;
};

/// The other children of the parents of E edges, N in all.
struct Siblings {
  Tensor memory;  // [N, H]
  Edges edges;
  Tensor owner;  // [N], in [0, E)
  std::int64_t owners = 0;
};

/// Where each of K turns stands in its search. To a readout, each is a root.
struct RootContext {
  Tensor root_memory;  // [K, H]
  /// [K, H]: of the root's child by which the descent came; at a root, its own.
  Tensor line_memory;
  Tensor line_share;  // [K, 1]: that child's share of the root's visits; 1 at a root
  Tensor depth;       // [K, 1]
  /// [K, 1]: those begun for this move, and those that it may still have.
  Tensor simulations;
  Tensor budget_left;
};

/// K turns, with what the search has found below each so far. Only children that exist are
/// listed, so the cost does not grow with the number of actions.
struct Neighbourhood {
  Tensor memory;     // [K, H]
  Tensor legal;      // [K, A], bool
  Tensor log_prior;  // [K, A], 0 where illegal
  Tensor visits;     // [K, A]

  Tensor child_memory;  // [E, H]
  Tensor child_parent;  // [E], in [0, K)
  Tensor child_slot;    // [E]: parent * A + action
  Edges edges;

  /// The tally, undefined if the embedding keeps none. In units of the greatest return.
  Tensor mean_value;  // [K, P], the mover's first
  /// [E, 1]: by how much the child's mean is better for the mover than the turn's own.
  Tensor child_advantage;

  /// Undefined unless π or ρ asks for it.
  RootContext context;

  /// [K, H]: as ε made it. Undefined unless π ranks the frontier.
  Tensor first_memory;

  /// [K, A]: the readout's log policy, were each turn a root; 0 where illegal. Only a simulation
  /// policy that asks for it gets it.
  Tensor readout_log_policy;

  /// [E] or [E, 1] to [K, A], with zeros where an action has no child.
  Tensor by_action(const Tensor& per_child) const;
};

struct ReadoutLogits {
  Tensor policy_logits;  // [K, A]; those of illegal actions are ignored
  Tensor value_logits;   // [K, V]
  /// May be undefined. [K, A]: the sigmoid is what the move is worth, from the least return at 0
  /// to the greatest at 1.
  Tensor move_logits;
  /// May be undefined. [K]: how long to search, as a multiple of the usual.
  Tensor log_doubt;
};

/// ε: a new node's first memory.
class Embedding : public torch::nn::Module {
 public:
  virtual MemoryShape shape() const = 0;
  /// To [N, H].
  virtual Tensor forward(const TowerOutput& tower) = 0;
};

/// β: a parent's memory after it has heard from a child.
class Backup : public torch::nn::Module {
 public:
  /// [E, H] and [E, H] to [E, H].
  virtual Tensor forward(const Tensor& parent, const Tensor& child, const Edges& edges) = 0;

  virtual bool reads_first_memory() const { return false; }
  virtual bool reads_siblings() const { return false; }
  /// To [E, C]. It sees their memories as they were before the simulation.
  virtual Tensor pool_siblings(const Siblings& /*siblings*/) { return {}; }
};

/// π: where the next simulation goes.
class SimulationPolicy : public torch::nn::Module {
 public:
  /// To [K, A] logits; those of illegal actions are ignored.
  virtual Tensor forward(const Neighbourhood& nodes) = 0;
  virtual bool reads_readout() const { return false; }
  /// Whether its logits add up along a path, for the descent that frontier.h has for puzzles. They
  /// may then depend on nothing above the turn.
  virtual bool ranks_frontier() const { return false; }
  virtual bool reads_context() const { return false; }
};

/// ρ: the answer at a root.
class Readout : public torch::nn::Module {
 public:
  virtual ReadoutLogits forward(const Neighbourhood& roots) = 0;
  virtual bool reads_context() const { return false; }
};

using Embeddings = Registry<std::shared_ptr<Embedding>, const GameSpec&, const Tower&>;
using Backups = Registry<std::shared_ptr<Backup>, const Shapes&>;
using SimulationPolicies = Registry<std::shared_ptr<SimulationPolicy>, const Shapes&>;
using Readouts = Registry<std::shared_ptr<Readout>, const Shapes&>;

/// The widest layer that a config may ask for.
inline constexpr int kMaxLayerWidth = 4096;

}  // namespace mctsnet
