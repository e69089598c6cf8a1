#include "mctsnet/loss.h"

namespace mctsnet {
namespace {

/// [B, A]
Tensor is_best(const Targets& targets) { return targets.policy == targets.policy.amax(1, true); }

/// Cross-entropy to the target policy, plus the value's loss.
class CrossEntropyLoss : public Loss {
 public:
  CrossEntropyLoss(const Config& config, const GameSpec& spec)
      : coding_(spec), value_weight_(config["value_weight"].number(0, 1000)) {}

  Tensor operator()(const Answers& answers, const Targets& targets) const final {
    return targets.weight * (policy_loss(answers, targets) +
                             (value_weight_ * coding_.loss(answers.value_logits, targets.values)));
  }

 protected:
  virtual Tensor policy_loss(const Answers& answers, const Targets& targets) const {
    return -(targets.policy * answers.log_policy).sum(2);
  }

 private:
  ValueCoding coding_;
  double value_weight_;
};

/// Where the target is a set, asks only for mass on it, however that is shared among its moves.
class BestMovesLoss : public CrossEntropyLoss {
 public:
  using CrossEntropyLoss::CrossEntropyLoss;

 protected:
  Tensor policy_loss(const Answers& answers, const Targets& targets) const override {
    return torch::where(targets.exact, -log_mass_on_best(answers, targets),
                        CrossEntropyLoss::policy_loss(answers, targets));
  }
};

/// Also reads each move's logit as the log-odds of its value. Where all moves are equally good the
/// set says nothing, but a search that is unsure should still prefer the move that looks best.
class MoveValuesLoss final : public BestMovesLoss {
 public:
  MoveValuesLoss(const Config& config, const GameSpec& spec)
      : BestMovesLoss(config, spec),
        max_return_(spec.max_return),
        set_weight_(config["set_weight"].number(0, 1000)),
        move_weight_(config["move_weight"].number(0, 1000)) {}

 private:
  Tensor policy_loss(const Answers& answers, const Targets& targets) const override {
    const Tensor legal = answers.policy_logits > kLogOfZero;
    const Tensor logits = answers.policy_logits * legal;
    const Tensor shares = ((targets.move_values / max_return_) + 1) / 2;  // [B, A], in [0, 1]
    const Tensor by_move = (torch::softplus(logits) - (shares * logits)) * legal;
    const Tensor set = BestMovesLoss::policy_loss(answers, targets);
    return torch::where(targets.exact,
                        (set_weight_ * set) + (move_weight_ * by_move.sum(2) / legal.sum(2)), set);
  }

  double max_return_;
  double set_weight_;
  double move_weight_;
};

const bool has_losses = LossKinds::add<CrossEntropyLoss>("cross_entropy") &&
                        LossKinds::add<BestMovesLoss>("best_moves") &&
                        LossKinds::add<MoveValuesLoss>("move_values");

}  // namespace

Tensor hits(const Answers& answers, const Targets& targets) {
  return is_best(targets)
      .expand_as(answers.log_policy)
      .gather(2, answers.log_policy.argmax(2, true))
      .squeeze(2)
      .to(answers.log_policy.dtype());
}

Tensor log_mass_on_best(const Answers& answers, const Targets& targets) {
  return answers.log_policy.masked_fill(is_best(targets).logical_not(), kLogOfZero).logsumexp(2);
}

}  // namespace mctsnet
