// An estimator with weights: another's, less what a critic expects each simulation to gain from the
// root's memory before it. The critic knows nothing of the path, so it adds no bias.

#include "mctsnet/estimator.h"

namespace mctsnet {
namespace {

class LearnedBaseline final : public Estimator {
 public:
  explicit LearnedBaseline(const Config& config)
      : inner_(register_module("inner", Estimators::make(config["inner"]))),
        hidden_(config["hidden"].integer(1, kMaxLayerWidth)) {}

  void attach(const Shapes& shapes) override {
    inner_->attach(shapes);
    critic_ = add_mlp(*this, "critic", shapes.memory.size() + 1, hidden_, 1, LastLayer::kZero);
  }

  int searches_per_root() const override { return inner_->searches_per_root(); }
  bool detaches_policy_inputs() const override { return inner_->detaches_policy_inputs(); }
  Tensor objective(const Tensor& losses) const override { return inner_->objective(losses); }
  Tensor returns(const Tensor& losses, double progress) const override {
    return inner_->returns(losses, progress);
  }

  Tensor credit(const Tensor& losses, const Trace& trace, double progress) const override {
    return inner_->credit(losses, trace, progress) - expected(trace).detach();
  }

  /// The last term has the gradient of the critic's squared error, which is `returns`.
  Tensor surrogate(const Tensor& losses, const Trace& trace, const Tensor& returns,
                   double progress) const override {
    return inner_->surrogate(losses, trace, returns, progress) -
           (returns * expected(trace)).sum(0).mean();
  }

  std::map<std::string, Tensor> policy_terms(const Trace& trace, const Tensor& returns,
                                             double progress) const override {
    return inner_->policy_terms(trace, returns, progress);
  }

 private:
  /// [M, B]; 0 once a tree has stopped.
  Tensor expected(const Trace& trace) const {
    const Decisions& draws = trace.decisions;
    // The roots are the first nodes. In a puzzle a root may draw twice, having seen the same.
    const Tensor at_root = (draws.node == draws.tree).nonzero().squeeze(1);
    const Tensor simulation = draws.simulation.index_select(0, at_root);
    const Tensor memory = draws.seen.memory.detach().index_select(0, at_root);
    const Tensor age = (1 / (1 + simulation.to(memory.dtype()))).unsqueeze(1);
    const Tensor values = critic_->forward(torch::cat({memory, age}, 1)).squeeze(1);

    const Tensor paths =
        (simulation * trace.path_length.size(1)) + draws.tree.index_select(0, at_root);
    const Tensor zeros = values.new_zeros({trace.path_length.numel()});
    return (zeros.index_add(0, paths, values) /
            zeros.index_add(0, paths, torch::ones_like(values)).clamp_min(1))
        .view_as(trace.path_length);
  }

  EstimatorPtr inner_;
  int hidden_;
  MlpPtr critic_;
};

const bool has_learned_baseline = Estimators::add<LearnedBaseline>("learned_baseline");

}  // namespace
}  // namespace mctsnet
