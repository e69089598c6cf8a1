// The paper's estimator. With l_m the loss after m simulations and z_m the actions of simulation m:
//
//     R_m  = Σ_{k=m..M} γ^(k-m) * w_k * (l_{k-1} - l_k)
//     grad = ∇objective - Σ_m R_m * ∇log π(z_m)
//
// The objective is l_M with w_k = 1, or the mean of l_1 .. l_M with w_k = (M - k + 1) / M. This is
// unbiased at γ = 1 and weight 1, with nothing detached, no entropy or scaling, and no baseline
// or leave-one-out.

#include "core/schedule.h"
#include "mctsnet/estimator.h"

namespace mctsnet {
namespace {

enum class Baseline { kNone, kBatchMean, kLeaveOneOut };

class Reinforce final : public Estimator {
 public:
  explicit Reinforce(const Config& config)
      : anytime_(config["anytime"].boolean()),
        anytime_weights_(config["anytime_weights"].boolean()),
        gamma_(Schedule::read(config["gamma"], 0, 1)),
        baseline_(config["baseline"].choice<Baseline>({{"none", Baseline::kNone},
                                                       {"batch_mean", Baseline::kBatchMean},
                                                       {"leave_one_out", Baseline::kLeaveOneOut}})),
        leave_one_out_searches_(config["leave_one_out_searches"].integer(2, 1024)),
        scale_returns_(config["scale_returns"].boolean()),
        weight_(config["weight"].number(0, 1000)),
        entropy_(Schedule::read(config["entropy"], 0, 1000)),
        detach_policy_inputs_(config["detach_policy_inputs"].boolean()) {}

  int searches_per_root() const override {
    return baseline_ == Baseline::kLeaveOneOut ? leave_one_out_searches_ : 1;
  }
  bool detaches_policy_inputs() const override { return detach_policy_inputs_; }

  Tensor objective(const Tensor& losses) const override { return over_time(losses); }

  Tensor returns(const Tensor& losses, double progress) const override {
    const Tensor loss = losses.detach();
    const std::int64_t simulations = loss.size(0) - 1;
    Tensor returns = loss.slice(0, 0, -1) - loss.slice(0, 1);  // [M, B]
    if (simulations == 0) return returns;
    if (anytime_ && anytime_weights_) {
      returns *= torch::arange(simulations, 0, -1, loss.options()).unsqueeze(1) / simulations;
    }
    const double gamma = gamma_.at(progress);
    for (std::int64_t m = simulations - 2; m >= 0; --m) returns[m].add_(returns[m + 1], gamma);
    return returns - baseline(returns);
  }

  Tensor surrogate(const Tensor& losses, const Trace& trace, const Tensor& returns,
                   double progress) const override {
    Tensor pathwise = over_time(losses).mean();
    const std::map<std::string, Tensor> terms = policy_terms(trace, returns, progress);
    return terms.empty() ? pathwise : pathwise + terms.at("reinforce") + terms.at("entropy");
  }

  std::map<std::string, Tensor> policy_terms(const Trace& trace, const Tensor& returns,
                                             double progress) const override {
    // The entropy only tempers REINFORCE. Alone, it would make π uniform.
    if (returns.numel() == 0 || weight_ == 0) return {};
    // The floor keeps returns that are all zero at zero.
    const Tensor scaled =
        scale_returns_ ? returns / returns.square().mean().sqrt().clamp_min(1e-8) : returns;
    return {{"reinforce", -weight_ * (scaled * trace.path_log_probability).sum(0).mean()},
            {"entropy", -entropy_.at(progress) * trace.path_entropy.sum(0).mean()}};
  }

 private:
  /// [M + 1, B] to [B].
  Tensor over_time(const Tensor& loss) const {
    return anytime_ && loss.size(0) > 1 ? loss.slice(0, 1).mean(0) : loss[-1];
  }

  Tensor baseline(const Tensor& returns) const {
    if (baseline_ == Baseline::kNone) return torch::zeros_like(returns);
    if (baseline_ == Baseline::kBatchMean) {
      if (returns.size(0) > 0 && returns.size(1) == 1) {
        throw InputError(
            "baseline=batch_mean cancels every return unless a shard has two examples; raise the "
            "batch");
      }
      return returns.mean(1, true);
    }
    const int searches = leave_one_out_searches_;
    const Tensor by_root = returns.view({returns.size(0), -1, searches});
    return ((by_root.sum(2, true) - by_root) / (searches - 1)).view_as(returns);
  }

  bool anytime_;
  bool anytime_weights_;
  Schedule gamma_;
  Baseline baseline_;
  int leave_one_out_searches_;
  bool scale_returns_;
  double weight_;
  Schedule entropy_;
  bool detach_policy_inputs_;
};

const bool has_reinforce = Estimators::add<Reinforce>("reinforce");

}  // namespace
}  // namespace mctsnet
