#include "mctsnet/trace.h"

namespace mctsnet {

Answers Answers::from(const ReadoutLogits& logits, const Neighbourhood& roots, int trees) {
  const auto by_moment = [trees](const Tensor& flat) {
    return flat.unflatten(0, {flat.size(0) / trees, trees});
  };
  return {.log_policy = by_moment(masked_log_softmax(logits.policy_logits, roots.legal)),
          .value_logits = by_moment(logits.value_logits),
          .visits = by_moment(roots.visits)};
}

}  // namespace mctsnet
