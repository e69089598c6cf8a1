#include "mctsnet/objective.h"

#include "mctsnet/stopping.h"

namespace mctsnet {
namespace {

/// Among the tutor's losses, beside the policy's.
constexpr double kTutorsDescentWeight = 0.5;
constexpr double kTutorsValueWeight = 4;

}  // namespace

void Objective::attach(const Shapes& shapes, const GamePtr& game) const {
  loss->attach(shapes, game);
  estimator->attach(shapes);
}

NamedTensors Objective::weights() const {
  NamedTensors weights = weights_of(*loss, "loss");
  weights.merge(weights_of(*estimator, "estimator"));
  return weights;
}

Objective::Terms Objective::operator()(const Trace& trace, const Targets& targets, double progress,
                                       const Tensor& credit) const {
  Terms terms{.losses = (*loss)(trace.answers, targets),
              .of_trace = loss->of_trace(trace, targets)};
  terms.credit = credit.defined() ? credit : estimator->credit(terms.losses, trace, progress);
  terms.surrogate = estimator->surrogate(terms.losses, trace, terms.credit, progress);
  if (terms.of_trace.defined()) terms.surrogate = terms.surrogate + terms.of_trace;
  if (const auto& [policy, descent, value] = trace.tutor; policy.defined()) {
    const Tensor all = policy + (kTutorsDescentWeight * descent) + (kTutorsValueWeight * value);
    terms.surrogate = terms.surrogate + (tutor_weight.at(progress) * all);
  }
  if (trace.answers.log_doubt.defined() && trace.answers.move_logits.defined())
    terms.surrogate = terms.surrogate + detail::cost_of_stopping(trace.answers, targets.exact);
  return terms;
}

NamedTensors weights_of(const torch::nn::Module& module, const std::string& part) {
  NamedTensors weights;
  for (const auto& entry : module.named_parameters())
    weights[part + '.' + entry.key()] = entry.value();
  return weights;
}

}  // namespace mctsnet
