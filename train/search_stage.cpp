#include "train/search_stage.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "mctsnet/trace.h"

namespace mctsnet {
namespace {

/// The priority of an example that the tower gets right; one that it gets wrong has 1 more.
constexpr double kLeastPriority = 0.05;

/// With zeros for a weight that `term` does not depend on. Its graph is kept.
Tensor flat_gradient(const Tensor& term, const std::vector<Tensor>& weights) {
  std::vector<Tensor> pieces = torch::autograd::grad({term}, weights, {}, /*retain_graph=*/true,
                                                     false, /*allow_unused=*/true);
  for (std::size_t index = 0; index < pieces.size(); ++index)
    pieces[index] =
        (pieces[index].defined() ? pieces[index] : torch::zeros_like(weights[index])).flatten();
  return torch::cat(pieces);
}

class SearchStage final : public Stage {
 public:
  SearchStage(PlanningModel model, std::shared_ptr<MctsNet> net, Objective objective,
              std::shared_ptr<SimulationPolicy> first_policy, const SearchStageSettings& settings)
      : Stage(settings.stage),
        model_(std::move(model)),
        net_(std::move(net)),
        objective_(std::move(objective)),
        first_policy_(std::move(first_policy)),
        search_settings_(settings) {}

  std::string name() const override { return search_settings_.name; }

  bool reports_variance() const override { return true; }

  NamedTensors remembered() const override {
    return weights_of(*first_policy_, "simulation_policy");
  }

  bool trains(const std::string& part) const override { return search_settings_.trains(part); }

  Result train_on(const Examples& examples, int count, double progress, Rng& rng) const override {
    std::vector<Pick> picks;
    for (const Pick& pick : draw_hard_picks(examples, count, rng)) {
      picks.insert(picks.end(), objective_.estimator->searches_per_root(), pick);
    }
    const Batch batch = make_batch(examples, picks, net_->options());
    const Trace trace = search(batch, progress, rng);
    const Objective::Terms terms = objective_(trace, batch.targets, progress);

    Result result{.surrogate = terms.surrogate,
                  .measures = measure(trace, terms.losses, batch.targets),
                  .diagnose = [=, this] { return diagnose(trace, terms.credit, progress); }};
    if (terms.credit.numel() > 0)
      result.measures["return_spread"] = terms.credit.square().mean().sqrt();
    if (terms.of_trace.defined()) result.measures["trace_loss"] = terms.of_trace.detach();
    if (trains("tower") && search_settings_.tower_loss_weight > 0) {
      result.surrogate = result.surrogate + (search_settings_.tower_loss_weight *
                                             (*objective_.loss)(trace.tower, batch.targets).mean());
    }
    return result;
  }

  Measures validate_on(const Batch& batch, Rng& rng) const override {
    const Trace trace = search(batch, 1, rng);
    return measure(trace, (*objective_.loss)(trace.answers, batch.targets), batch.targets);
  }

 private:
  Trace search(const Batch& batch, double progress, Rng& rng) const {
    SampledPaths paths(batch.positions.size(), rng);
    TraceSettings settings = search_settings_.trace;
    settings.simulations = static_cast<int>(std::lround(search_settings_.simulations.at(progress)));
    settings.detach_policy_inputs = objective_.estimator->detaches_policy_inputs();
    if (search_settings_.pack) settings.packed = search_settings_.pack();
    return trace_search(*net_, *model_.game, model_.perceived(batch.positions), paths, settings);
  }

  /// Is π learning, and from what?
  Diagnosis diagnose(const Trace& trace, const Tensor& credit, double progress) const {
    const Decisions& draws = trace.decisions;
    if (draws.action.numel() == 0) return {};
    Diagnosis found;
    const std::vector<Tensor> weights = net_->simulation_policy->parameters();
    if (!weights.empty() && trains("simulation_policy")) {
      for (const auto& [name, term] : objective_.estimator->policy_terms(trace, credit, progress))
        found.gradients["policy_gradient_norm/" + name] = flat_gradient(term, weights);
    }
    const torch::NoGradGuard no_gradients;
    const Tensor first = masked_log_softmax(first_policy_->forward(draws.seen), draws.open);
    found.measures["policy_kl"] =
        (draws.log_policy.exp() * (draws.log_policy - first)).sum(1).mean();
    return found;
  }

  Measures measure(const Trace& trace, const Tensor& losses, const Targets& targets) const {
    const torch::NoGradGuard no_gradients;
    const Tensor accuracy =
        (targets.weight * hits(trace.answers, targets)).sum(1) / targets.weight.sum();  // [M + 1]
    Measures measures{{"loss", objective_.estimator->objective(losses).mean()},
                      {"accuracy", accuracy[-1]},
                      {"loss_by_simulations", losses.mean(1)},
                      {"accuracy_by_simulations", accuracy}};
    if (trace.path_length.numel() > 0) {
      const Tensor made = (trace.path_length > 0).sum();  // A tree may stop early.
      measures["policy_entropy"] = trace.path_entropy.sum() / made;
      measures["tree_depth"] = trace.path_length.sum() / made;
    }
    if (trace.tutor.policy.defined()) {
      measures["tutor_policy_loss"] = trace.tutor.policy.detach();
      measures["tutor_descent_loss"] = trace.tutor.descent.detach();
      measures["tutor_value_loss"] = trace.tutor.value.detach();
    }
    return measures;
  }

  std::vector<double> priorities_of(const Examples& examples,
                                    const std::vector<Pick>& picks) const {
    // Disagreeing with a search's label, which is itself a guess, does not make a position hard.
    if (examples.exact_count() == 0) return std::vector(picks.size(), kLeastPriority);
    const torch::NoGradGuard no_gradients;
    const Batch batch = make_batch(examples, picks, net_->options());
    const Answers answers =
        tower_answers(*net_->tower, *model_.game, model_.perceived(batch.positions));
    const Tensor doubt = (1 - log_mass_on_best(answers, batch.targets).exp()) * batch.targets.exact;
    return to_vector<double>(kLeastPriority + doubt);
  }

  /// Systematic resampling of uniform candidates, with weights against its preference.
  std::vector<Pick> draw_hard_picks(const Examples& examples, int count, Rng& rng) const {
    const auto draw = search_settings_.exact_only ? draw_exact_picks : draw_picks;
    std::vector<Pick> candidates =
        draw(examples, count * search_settings_.candidates, rng, settings().symmetries);
    if (search_settings_.candidates == 1) return candidates;

    const std::vector<double> priorities = priorities_of(examples, candidates);
    const double total = std::accumulate(priorities.begin(), priorities.end(), 0.0);
    std::vector<Pick> picks;
    std::size_t index = 0;
    double passed = 0;
    for (const double offset = rng.uniform(); std::ssize(picks) < count;) {
      const double mark = total * (picks.size() + offset) / count;
      while (index + 1 < priorities.size() && passed + priorities[index] <= mark) {
        passed += priorities[index++];
      }
      picks.push_back(candidates[index]);
      picks.back().weight = static_cast<float>(
          std::pow(total / priorities.size() / priorities[index], search_settings_.reweighting));
    }
    return picks;
  }

  PlanningModel model_;
  std::shared_ptr<MctsNet> net_;
  Objective objective_;
  std::shared_ptr<SimulationPolicy> first_policy_;
  SearchStageSettings search_settings_;
};

}  // namespace

std::unique_ptr<Stage> make_search_stage(PlanningModel model, std::shared_ptr<MctsNet> net,
                                         Objective objective,
                                         std::shared_ptr<SimulationPolicy> first_policy,
                                         const SearchStageSettings& settings) {
  return std::make_unique<SearchStage>(std::move(model), std::move(net), std::move(objective),
                                       std::move(first_policy), settings);
}

}  // namespace mctsnet
