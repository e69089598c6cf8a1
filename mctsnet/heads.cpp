#include "mctsnet/heads.h"

namespace mctsnet {

ChildScorer::ChildScorer(const Shapes& shapes, int hidden, int view_size)
    : parent_(register_module(
          "parent", torch::nn::Linear(view_size > 0 ? view_size : shapes.memory.size(), hidden))),
      child_(register_module(
          "child", torch::nn::Linear(
                       shapes.memory.size() + shapes.transition_size() + Shapes::statistics_size(),
                       hidden))),
      score_(add_mlp(*this, "score", hidden, hidden, 1, LastLayer::kZero)) {
  // As a logarithm, since a puzzle's advantages are a tenth the size of a game's.
  if (shapes.memory.has_tally)
    log_advantage_weight_ = register_parameter("log_advantage_weight", torch::ones({1}));
}

Tensor ChildScorer::forward(const Neighbourhood& nodes, const Tensor& views) {
  const Tensor from_child =
      child_(torch::cat({nodes.child_memory, nodes.edges.transition, nodes.edges.statistics}, 1));
  // Computed once a parent, not once a child.
  const Tensor from_parent =
      parent_(views.defined() ? views : nodes.memory).index_select(0, nodes.child_parent);
  Tensor scores = score_->forward(from_child.add_(from_parent).relu_());
  if (log_advantage_weight_.defined())
    scores = scores.addcmul(log_advantage_weight_.exp(), nodes.child_advantage);
  return nodes.by_action(scores);
}

PlaneMixer::PlaneMixer(MemoryShape memory, int planes)
    : memory_(memory), mix_(register_module("mix", torch::nn::Linear(memory.planes, planes))) {
  // A memory lies around zero, so a negative bias could leave a whole plane dead from the start.
  mix_->bias.detach().fill_(0.1);
}

Tensor PlaneMixer::forward(const Tensor& memory) {
  const Tensor by_cell = memory.reshape({-1, memory_.planes, memory_.cells}).transpose(1, 2);
  return torch::relu(mix_(by_cell)).flatten(1);
}

PlanePolicyHead::PlanePolicyHead(const Shapes& shapes)
    : planes_(register_module("planes", std::make_shared<PlaneMixer>(shapes.memory, 2))),
      output_(register_module("output", torch::nn::Linear(planes_->outputs(), shapes.actions))) {}

}  // namespace mctsnet
