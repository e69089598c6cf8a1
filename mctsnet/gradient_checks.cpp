#include "mctsnet/gradient_checks.h"

#include <cmath>

#include "mctsnet/reference_search.h"

namespace mctsnet {
namespace {

class GradientTrial {
 public:
  GradientTrial(const Model& model, const Objective& objective, const Game& game,
                const States& roots, const TraceSettings& settings)
      : net_(*model.search()), objective_(objective), game_(game), settings_(settings) {
    for (int root = 0; root < roots.size(); ++root) {
      for (int copy = 0; copy < objective.estimator->searches_per_root(); ++copy)
        roots_.push_back(roots[root]);
    }
    targets_ = made_up_targets(game, roots_);
    targets_.exact.slice(0, 0, -1).fill_(false);
    net_.to(torch::kDouble);
    objective.loss->to(torch::kDouble);
    objective.estimator->to(torch::kDouble);
    weights_ = model.weights();
    weights_.merge(objective.weights());
    for (const auto& [name, weight] : weights_) {
      const double inputs = weight.dim() > 1 ? static_cast<double>(weight[0].numel()) : 1;
      weight.detach().add_(torch::randn_like(weight), std::min(0.15, 0.7 / std::sqrt(inputs)));
    }
  }

  void run_once() {
    const Tensor total = surrogate();
    if (!total.isfinite().item<bool>()) throw RunError("the loss is not finite");
  }

  void check_flow() {
    std::map<std::string, double> largest;
    for (const auto& [name, gradient] : gradients_of(surrogate())) {
      const std::string part = part_of(name);
      // A search need not meet a finished game, nor read both of the tower's heads.
      if (part == "outcome" && trace_.nodes.is_turn.all().item<bool>()) continue;
      if (!gradient.defined() && part != "tower") throw RunError("no gradient reaches {}", name);
      if (!gradient.defined()) continue;
      if (!gradient.isfinite().all().item<bool>()) throw RunError("that of {} is not finite", name);
      largest[part] = std::max(largest[part], gradient.abs().max().item<double>());
    }
    if (!largest.contains("tower")) throw RunError("no gradient reaches the tower");
    for (const auto& [part, size] : largest) {
      if (size <= 1e-12) throw RunError("the gradient of {} is zero", part);
    }
  }

  /// An estimator may stop gradients on purpose, so only its own weights are held to its surrogate.
  void check_differences() {
    for (const bool of_estimator : {false, true}) {
      const auto value = [&] { return of_estimator ? surrogate() : every_output(search()); };
      for (const auto& [name, gradient] : gradients_of(value())) {
        if ((part_of(name) == "estimator") == of_estimator) compare_slopes(name, gradient, value);
      }
    }
  }

  void check_reference() {
    const Tensor batched = search_outputs(search());
    const Tensor alone = search_outputs(search(trace_reference_search));
    if (std::abs((batched - alone).item<double>()) > 1e-8)
      throw RunError("the answers differ: a part mixes the rows of its batch, or is random");
    const NamedTensors wanted = gradients_of(alone);
    for (const auto& [name, gradient] : gradients_of(batched)) {
      const auto or_zeros = [&name = name, this](const Tensor& found) {
        return found.defined() ? found : torch::zeros_like(weights_.at(name));
      };
      if (!or_zeros(gradient).allclose(or_zeros(wanted.at(name)), 1e-7, 1e-9))
        throw RunError("the gradients of {} differ", name);
    }
  }

 private:
  const Trace& search(decltype(trace_search) trace = trace_search, bool detaches = false) {
    settings_.detach_policy_inputs = detaches;
    return trace_ = trace(net_, game_, roots_, paths_.rewind(), settings_);
  }

  /// With the credit of the first call.
  Tensor surrogate() {
    const Objective::Terms terms = objective_(
        search(trace_search, objective_.estimator->detaches_policy_inputs()), targets_, 0, credit_);
    credit_ = terms.credit;
    return terms.surrogate;
  }

  Tensor search_outputs(const Trace& trace) const {
    return (*objective_.loss)(trace.answers, targets_).mean() + trace.answers.value_logits.mean() +
           trace.path_log_probability.mean() + trace.path_entropy.mean();
  }

  Tensor every_output(const Trace& trace) const {
    const Tensor own = objective_.loss->of_trace(trace, targets_);
    return own.defined() ? search_outputs(trace) + own : search_outputs(trace);
  }

  /// Undefined where the value does not depend on the weight.
  NamedTensors gradients_of(const Tensor& value) const {
    for (const auto& [name, weight] : weights_) weight.mutable_grad() = Tensor();
    value.backward();
    NamedTensors gradients;
    for (const auto& [name, weight] : weights_) gradients[name] = weight.grad();
    return gradients;
  }

  /// A step may cross the kink of a ReLU, but hardly in each of three directions.
  void compare_slopes(const std::string& name, const Tensor& gradient,
                      const std::function<Tensor()>& value) {
    constexpr double kStep = 1e-7;
    const torch::NoGradGuard no_gradients;
    const Tensor& weight = weights_.at(name);
    for (int tries_left = 2;; --tries_left) {
      const Tensor direction = torch::randn_like(weight);
      weight.add_(direction, kStep);
      const auto above = value().item<double>();
      weight.add_(direction, -2 * kStep);
      const auto below = value().item<double>();
      weight.add_(direction, kStep);
      const double measured = (above - below) / (2 * kStep);
      const double claimed = gradient.defined() ? (gradient * direction).sum().item<double>() : 0;
      if (std::abs(claimed - measured) <= std::max(1e-7, 1e-5 * std::abs(measured))) return;
      if (tries_left == 0)
        throw RunError("along {} the slope is {:.6g}, but autograd says {:.6g}", name, measured,
                       claimed);
    }
  }

  MctsNet& net_;
  const Objective& objective_;
  const Game& game_;
  TraceSettings settings_;
  States roots_;
  Targets targets_;
  NamedTensors weights_;
  FixedPaths paths_;
  Trace trace_;
  Tensor credit_;
};

}  // namespace

int FixedPaths::choose(int tree, std::span<const double> log_probabilities, bool /*by_chance*/) {
  std::vector<int>& choices = choices_[tree];
  if (used_[tree] == choices.size()) choices.push_back(rng_.sample_log(log_probabilities, 1));
  return choices[used_[tree]++];
}

Targets made_up_targets(const Game& game, const States& roots) {
  const GameSpec& spec = game.spec();
  const Tensor policy = torch::zeros({roots.size(), spec.actions}, torch::kDouble);
  for (int root = 0; root < roots.size(); ++root) {
    policy[root][game.legal_actions(roots[root])[0]] = 1;
  }
  return {.policy = policy,
          .exact = torch::ones({roots.size()}, torch::kBool),
          .values = torch::full({roots.size(), spec.players}, 0.5, torch::kDouble),
          .move_values = policy - 0.5,
          .weight = torch::ones({roots.size()}, torch::kDouble)};
}

std::vector<Finding> check_gradients(const Model& model, const Objective& objective,
                                     const Game& game, const States& roots,
                                     const TraceSettings& settings) {
  GradientTrial trial(model, objective, game, roots, settings);
  const Finding runs = find_out("a search gives a finite loss", [&] { trial.run_once(); });
  if (!runs.failure.empty()) return {runs};
  return {
      runs, find_out("a gradient reaches every part", [&] { trial.check_flow(); }),
      find_out("finite differences agree with every gradient", [&] { trial.check_differences(); }),
      find_out("a batch of trees equals each tree alone", [&] { trial.check_reference(); })};
}

}  // namespace mctsnet
