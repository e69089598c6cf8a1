// ρ: four ways to turn a searched root into a policy and a value.

#include "mctsnet/heads.h"

namespace mctsnet {
namespace {

/// dream-go's: AlphaZero's policy and value heads on the root's memory.
class HeadsReadout final : public Readout {
 public:
  HeadsReadout(const Config& config, const Shapes& shapes)
      : policy_(register_module("policy", std::make_shared<PlanePolicyHead>(shapes))),
        value_plane_(
            register_module("value_plane", std::make_shared<PlaneMixer>(shapes.memory, 1))),
        value_(add_mlp(*this, "value", value_plane_->outputs(),
                       config["hidden"].integer(1, kMaxLayerWidth), shapes.value_size)) {}

  ReadoutLogits forward(const Neighbourhood& roots) override {
    return {.policy_logits = policy_->forward(roots.memory),
            .value_logits = value_->forward(value_plane_->forward(roots.memory))};
  }

 private:
  std::shared_ptr<PlanePolicyHead> policy_;
  std::shared_ptr<PlaneMixer> value_plane_;
  MlpPtr value_;
};

/// The paper's: an MLP on the root's memory. With `from_prior` it corrects the tower's prior
/// instead of starting from nothing.
class RootReadout : public Readout {
 public:
  RootReadout(const Config& config, const Shapes& shapes) {
    const int hidden = config["hidden"].integer(1, kMaxLayerWidth);
    const bool from_prior = config["from_prior"].boolean();
    if (from_prior) prior_weight_ = register_parameter("prior_weight", torch::ones({1}));
    policy_ = add_mlp(*this, "policy", shapes.memory.size(), hidden, shapes.actions,
                      from_prior ? LastLayer::kZero : LastLayer::kRandom);
    value_ = add_mlp(*this, "value", shapes.memory.size(), hidden, shapes.value_size);
  }

  ReadoutLogits forward(const Neighbourhood& roots) override {
    Tensor logits = policy_->forward(roots.memory);
    if (prior_weight_.defined()) logits = logits + (prior_weight_ * roots.log_prior);
    return {.policy_logits = logits, .value_logits = value_->forward(roots.memory)};
  }

 private:
  Tensor prior_weight_;
  MlpPtr policy_;
  MlpPtr value_;
};

/// Also scores each move from its child's memory, so that the root need not store what the search
/// found about every move.
class ChildrenReadout : public RootReadout {
 public:
  ChildrenReadout(const Config& config, const Shapes& shapes)
      : RootReadout(config, shapes),
        children_(register_module(
            "children",
            std::make_shared<ChildScorer>(shapes, config["hidden"].integer(1, kMaxLayerWidth)))) {}

  ReadoutLogits forward(const Neighbourhood& roots) override {
    ReadoutLogits logits = RootReadout::forward(roots);
    logits.policy_logits = logits.policy_logits + children_->forward(roots);

    return logits;
  }

 private:
  std::shared_ptr<ChildScorer> children_;
};

/// Its scores are also what each move is worth, and from the best two it tells how long to search.
class ValuingReadout final : public ChildrenReadout {
 public:
  ValuingReadout(const Config& config, const Shapes& shapes)
      : ChildrenReadout(config, shapes),
        log_sharpness_(register_parameter("log_sharpness", torch::full({1}, 0.5))),
        doubt_(add_mlp(*this, "doubt", shapes.memory.size() + kRivalryFeatures,
                       config["hidden"].integer(1, kMaxLayerWidth), 1, LastLayer::kZero)) {}

  ReadoutLogits forward(const Neighbourhood& roots) override {
    ReadoutLogits logits = ChildrenReadout::forward(roots);
    logits.move_logits = logits.policy_logits;
    logits.policy_logits = log_sharpness_.exp() * logits.move_logits;
    // Detached, so that stopping bends nothing that the move depends on.
    logits.log_doubt =
        doubt_
            ->forward(
                torch::cat({roots.memory.detach(), rivalry(roots, logits.move_logits.detach())}, 1))
            .squeeze(1);
    return logits;
  }

 private:
  /// [K, kRivalryFeatures]
  static Tensor rivalry(const Neighbourhood& roots, const Tensor& move_logits) {
    const Tensor scores = move_logits.masked_fill(roots.legal.logical_not(), kLogOfZero);
    const auto [best, leader] = scores.max(1, /*keepdim=*/true);
    const Tensor second = scores.scatter(1, leader, kLogOfZero).amax(1, /*keepdim=*/true);
    const Tensor counts =
        torch::cat({roots.visits.gather(1, leader), roots.visits.sum(1, true)}, 1);
    return torch::cat(
        {best.sigmoid(), second.sigmoid(), (second - best).exp(), counts / (counts + kUsualCount)},
        1);
  }

  Tensor log_sharpness_;
  MlpPtr doubt_;
};

const bool has_readouts =
    Readouts::add<HeadsReadout>("heads") && Readouts::add<RootReadout>("root") &&
    Readouts::add<ChildrenReadout>("children") && Readouts::add<ValuingReadout>("valuing");

}  // namespace
}  // namespace mctsnet
