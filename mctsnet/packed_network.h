// A trained MCTSnet on Eigen alone, for play: copies of the parts that the default agent and its
// ablations use. A test holds each equal to its LibTorch original.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "mctsnet/shapes.h"
#include "nets/packed_tower.h"
#include "nets/value_reader.h"

namespace mctsnet {

/// Each part's `name` in the config.
struct PartKinds {
  std::string embedding;
  std::string backup;
  std::string simulation_policy;
  std::string readout;
  bool has_tally = false;
};

/// One turn, as parts.h's Neighbourhood has K of them.
struct PackedNeighbourhood {
  packed::Buffer memory;  // [1, H]
  /// [E, H + T + S]: each child's memory and its edge.
  packed::Buffer children;
  std::vector<Action> child_actions;
  std::vector<int> child_visits;
  const float* log_prior = nullptr;  // [A]
  /// [1, 3H + kStandingFeatures], if π reads the root's context: what `contextual` makes of that.
  /// For `frontier`, [1, 2H]: the memory, and the first memory.
  packed::Buffer standing;
};

class PackedMctsNet {
 public:
  /// The first part that has no copy here, if there is one.
  static std::optional<std::string> unsupported(const PartKinds& kinds);
  /// `kinds`, with no name for a β or a π that has no copy. Such a part is left out.
  static PartKinds without_unsupported(PartKinds kinds);

  PackedMctsNet(const PartKinds& kinds, const GameSpec& spec, PackedTowerPtr tower,
                const packed::Weights& weights);

  bool has_backup() const { return cell_ || gate_and_update_ || update_; }
  bool has_policy() const { return has_policy_; }
  const Shapes& shapes() const { return shapes_; }
  const PackedTower& tower() const { return *tower_; }

  /// ε
  void embed(const PackedTower::Output& tower, packed::Buffer& memories) const;
  /// From rows of `write_outcome`.
  void embed_outcomes(const packed::Buffer& outcomes, packed::Buffer& memories) const;
  /// C, which is 0 if β reads no siblings.
  int pooled_size() const { return sibling_ ? sibling_->outputs() : 0; }
  /// From rows of [memory, transition, statistics], to C numbers.
  void pool_siblings(const packed::Buffer& siblings, float* features) const;
  /// Whether β begins from the parent's first memory, and pools the child with its siblings.
  bool restarts() const { return restarts_; }
  /// β, from rows of [parent's memory, pooled siblings, child's memory, transition, statistics].
  void back_up(const packed::Buffer& steps, packed::Buffer& memories) const;
  bool reads_context() const { return view_ && !ranks_frontier(); }
  bool ranks_frontier() const { return ranks_frontier_; }
  /// π: [1, A]
  void score_moves(const PackedNeighbourhood& node, packed::Buffer& logits) const;
  /// ρ: [1, A] and [1, V]
  void read_out(const PackedNeighbourhood& root, packed::Buffer& policy_logits,
                packed::Buffer& value_logits) const;
  bool has_doubt() const { return doubt_.has_value(); }
  float log_doubt(const PackedNeighbourhood& root, const ActionList& legal) const;

 private:
  class ChildScorer {
   public:
    ChildScorer(const packed::Weights& weights, const std::string& name);
    void add_scores(const PackedNeighbourhood& node, const packed::Buffer& view,
                    const Shapes& shapes, float* logits) const;

   private:
    float advantage_weight_ = 0;
    packed::Dense parent_;
    packed::Dense child_;
    packed::Mlp score_;
  };

  /// prior_weight * log prior - visit_weight * log(1 + visits) + node + children, or some of those.
  struct MoveScorer {
    float prior_weight = 0;
    float visit_weight = 0;
    std::optional<packed::Mlp> node;
    std::optional<ChildScorer> children;

    void forward(const PackedNeighbourhood& seen, const Shapes& shapes,
                 packed::Buffer& logits) const;
  };

  void score_in_context(const PackedNeighbourhood& node, packed::Buffer& logits) const;
  void score_for_frontier(const PackedNeighbourhood& node, packed::Buffer& logits) const;

  PackedTowerPtr tower_;
  ValueReader values_;
  packed::Dense outcome_;
  Shapes shapes_;
  std::optional<packed::Dense> project_;
  bool restarts_;
  bool has_policy_;
  bool ranks_frontier_;
  std::optional<packed::Dense> sibling_;
  std::optional<packed::Dense> compare_;
  std::optional<packed::GruCell> cell_;
  std::optional<packed::Mlp> gate_and_update_;
  std::optional<packed::Mlp> update_;
  MoveScorer policy_;
  std::optional<packed::Dense> view_;
  std::optional<packed::Dense> terms_;
  float value_weight_ = 0;
  /// Of the readout's logits in π's.
  float verdict_weight_ = 0;
  MoveScorer readout_;
  float sharpness_ = 1;
  packed::Mlp readout_value_;
  std::optional<packed::Mlp> doubt_;
};

}  // namespace mctsnet
