// A loss with weights: another's on the root, and on each inner node's h a head that has to give
// the node's exact value.

#include <mutex>

#include "games/solver.h"
#include "mctsnet/loss.h"

namespace mctsnet {
namespace {

class InnerNodeLoss final : public Loss {
 public:
  InnerNodeLoss(const Config& config, const GameSpec& spec)
      : root_(register_module("root", Losses::make(config["root"], spec))),
        coding_(spec),
        weight_(config["weight"].number(0, 1000)),
        hidden_(config["hidden"].integer(1, kMaxLayerWidth)),
        least_visits_(config["least_visits"].integer(1, 1'000'000)) {}

  Tensor operator()(const Answers& answers, const Targets& targets) const override {
    return (*root_)(answers, targets);
  }

  void attach(const Shapes& shapes, const GamePtr& game) override {
    if (!game || !game->spec().has_solver)
      throw InputError(
          "trainer/loss=inner_nodes: needs exact values, and no solver knows the positions of {}",
          game ? game->spec().name : "a world model");
    root_->attach(shapes, game);
    game_ = game;
    solver_ = solvers_for(game)();
    head_ = add_mlp(*this, "head", shapes.learned_size(), hidden_, shapes.value_size);
  }

  Tensor of_trace(const Trace& trace, const Targets& targets) const override {
    Tensor of_root = root_->of_trace(trace, targets);
    if (weight_ == 0) return of_root;
    const TracedNodes& nodes = trace.nodes;
    // The solver that labelled a root is quick enough for what lies below it.
    const Tensor rows = (nodes.is_turn & (nodes.visits >= least_visits_) &
                         targets.exact.index_select(0, nodes.tree))
                            .nonzero()
                            .squeeze(1);
    const Tensor values =
        float_tensor(exact_values(nodes.positions, rows), {rows.size(0), game_->spec().players},
                     nodes.memory.options());
    const Tensor losses = coding_.loss(head_->forward(nodes.memory.index_select(0, rows)), values);
    const Tensor weights = targets.weight.index_select(0, nodes.tree.index_select(0, rows));
    const Tensor own = weight_ * (weights * losses).sum() / std::max<std::int64_t>(rows.size(0), 1);
    return of_root.defined() ? of_root + own : own;
  }

 private:
  /// [rows, P], the mover's first.
  std::vector<float> exact_values(const States& positions, const Tensor& rows) const {
    const std::lock_guard lock(mutex_);
    std::vector<float> values;
    for (const int row : to_vector<int>(rows)) {
      append_from_viewpoint(solver_->solve(positions[row]).values, game_->mover(positions[row]),
                            game_->spec().players, values);
    }
    return values;
  }

  LossPtr root_;
  ValueCoding coding_;
  double weight_;
  int hidden_;
  int least_visits_;
  GamePtr game_;
  MlpPtr head_;
  mutable std::mutex mutex_;
  std::unique_ptr<Solver> solver_;
};

const bool has_inner_node_loss = Losses::add<InnerNodeLoss>("inner_nodes");

}  // namespace
}  // namespace mctsnet
