#include "mctsnet/trace.h"

namespace mctsnet {

Answers Answers::from(const Answer& answer, const Neighbourhood& roots, int trees) {
  const auto by_moment = [trees](const Tensor& flat) {
    return flat.unflatten(0, {flat.size(0) / trees, trees});
  };
  return {.log_policy = by_moment(masked_log_softmax(answer.policy_logits, roots.legal)),
          .value_logits = by_moment(answer.value_logits),

          .visits = by_moment(roots.visits)};
}

Trace Trace::join(const std::vector<Trace>& traces, int dimension) {
  const auto joined = [&](const auto& field) {
    std::vector<Tensor> parts;
    for (const Trace& trace : traces) {
      if (field(trace).defined()) parts.push_back(field(trace));
    }
    return parts.empty() ? Tensor() : torch::cat(parts, dimension);
  };
  return {{joined([](const Trace& trace) { return trace.answers.log_policy; }),
           joined([](const Trace& trace) { return trace.answers.value_logits; }),

           joined([](const Trace& trace) { return trace.answers.visits; })},
          joined([](const Trace& trace) { return trace.path_log_probability; }),
          joined([](const Trace& trace) { return trace.path_entropy; }),
          joined([](const Trace& trace) { return trace.path_length; })};
}

}  // namespace mctsnet
