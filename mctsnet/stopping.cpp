#include "mctsnet/stopping.h"

#include <array>

#include "nets/tensors.h"

namespace mctsnet::detail {
namespace {

/// Searches that all stop never see what going on would gain, and would stay so. This is how far
/// their mean doubt lies below a floor, as a logarithm and averaged over the readings.
Tensor want_of_doubt(const Tensor& log_doubt, const Tensor& is_exact) {
  constexpr double kLeastMeanDoubt = 1.0 / 16;
  const Tensor least_sum = kLeastMeanDoubt * is_exact.sum().to(log_doubt.scalar_type());
  const Tensor log_sums = log_doubt.masked_fill(is_exact.logical_not(), kLogOfZero).logsumexp(1);
  return torch::relu(least_sum.log() - log_sums).mean();
}

}  // namespace

Tensor cost_of_stopping(const Answers& answers, const Tensor& is_exact) {
  constexpr double kPriceOfBudget = 0.01;  // A win is 1, and a loss 0.
  constexpr double kFirmness = 3;
  const torch::TensorOptions options = answers.log_doubt.options();
  const Tensor budgets = float_tensor(std::array{2.F, 4.F, 8.F, 16.F, 32.F}, {5, 1, 1}, options);
  const Tensor calls = torch::arange(1, answers.log_doubt.size(0) + 1, options).unsqueeze(1);
  const Tensor goes_on =
      torch::log_sigmoid(kFirmness * (answers.log_doubt - (calls / budgets).log()));  // [N, R, B]
  // By the last values of the moves, which are less noisy than the label.
  const Tensor worth =
      (answers.log_policy.exp() * answers.move_logits[-1].sigmoid()).sum(2).detach();  // [R, B]
  const Tensor net_gains = worth.diff(1, 0) - (kPriceOfBudget / budgets);              // [N, M, B]
  const Tensor gain =
      (goes_on.slice(1, 0, -1).cumsum(1).exp() * net_gains * is_exact).sum(1).mean();
  return (kPriceOfBudget * want_of_doubt(answers.log_doubt, is_exact)) - gain;
}

}  // namespace mctsnet::detail
