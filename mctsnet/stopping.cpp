#include "mctsnet/stopping.h"

#include <array>
#include <cmath>

namespace mctsnet::detail {
namespace {

/// A search that always stops at once never sees what going on would gain, and would stay so. This
/// is how far the mean doubt lies below where the largest budget still goes on, as a logarithm.
Tensor want_of_doubt(const Tensor& log_doubt) {
  constexpr double kLeastMeanDoubt = 1.0 / 16;
  const double least_sum = kLeastMeanDoubt * static_cast<double>(log_doubt.numel());
  return torch::relu(std::log(least_sum) - log_doubt.flatten().logsumexp(0));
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
  return (kPriceOfBudget * want_of_doubt(answers.log_doubt) * is_exact.any()) - gain;
}

}  // namespace mctsnet::detail
