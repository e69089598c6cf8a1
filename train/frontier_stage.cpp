#include "train/frontier_stage.h"

#include <cmath>
#include <utility>

#include <spdlog/spdlog.h>

#include "games/solver.h"
#include "mctsnet/frontier_trace.h"

namespace mctsnet {
namespace {

/// Those between two frontiers that are learned from. Neighbours are much alike.
constexpr int kSimulationsBetweenLessons = 6;
/// A move that is so many steps further from a solution than the nearest earns 1/e of its credit.
constexpr float kSlack = 2;

/// What the solver says of a whole forest.
struct ForestLabels {
  Examples examples;
  /// By node: its place among those.
  std::vector<int> example_of;
  /// By edge: the fewest moves after it, if any solve.
  std::vector<std::optional<int>> moves_left;
};

ForestLabels label_forest(const GamePtr& game, const Forest& forest, const SolverLimits& limits) {
  ForestLabels labels{Examples(game), std::vector<int>(forest.size()),
                      std::vector<std::optional<int>>(forest.edge_count())};
  const std::unique_ptr<Solver> solver = solvers_for(game, limits)();
  // Tree by tree, since a solver remembers its last level.
  for (const NodeId root : forest.roots()) {
    for (const NodeId id : forest.nodes_under(root)) {
      const Node& node = forest.node(id);
      if (!node.is_turn()) continue;
      labels.example_of[id] = labels.examples.size();
      labels.examples.add(Line::from(copy_of(forest.state(id))),
                          label_of(solver->solve(forest.state(id)), game->spec()));
      for (EdgeId edge = node.first_edge; edge < node.end_edge(); ++edge) {
        labels.moves_left[edge] =
            solver->score(after(*game, forest.state(id), forest.edge(edge).action));
      }
    }
  }
  return labels;
}

/// [F, the widest]: the log of each move's credit, which is 0 for the nearest to a solution.
Tensor log_credits(const FrontierTrace& trace, const ForestLabels& labels) {
  const std::int64_t widest = trace.sums.size(1);
  std::vector<float> credits(trace.sums.numel(), kLogOfZero);
  for (std::int64_t row = 0; const std::vector<Step>& frontier : trace.frontiers) {
    for (std::int64_t place = widest * row++; const Step step : frontier) {
      if (const std::optional<int> left = labels.moves_left[step.edge])
        credits[place] = -static_cast<float>(*left) / kSlack;
      ++place;
    }
  }
  const Tensor all = float_tensor(credits, trace.sums.sizes(), trace.sums.options());
  // Where no move solves, all earn alike.
  return all - all.amax(1, /*keepdim=*/true);
}

class FrontierStage final : public Stage {
 public:
  FrontierStage(GamePtr game, std::shared_ptr<MctsNet> net, LossPtr loss,
                const SearchStageSettings& settings)
      : Stage(settings.stage),
        game_(std::move(game)),
        net_(std::move(net)),
        loss_(std::move(loss)),
        search_settings_(settings) {}

  std::string name() const override { return "search"; }

  bool trains(const std::string& part) const override { return search_settings_.trains(part); }

  Result train_on(const Examples& examples, int count, double progress, Rng& rng) const override {
    const TraceSettings limits = trace_settings(progress);
    const int every = std::clamp(limits.simulations, 1, kSimulationsBetweenLessons);
    const FrontierTrace trace = trace_frontiers(*net_, *game_, draw_roots(examples, count, rng),
                                                limits, rng.below(every), every);
    Result result{.surrogate = torch::zeros({}, net_->options()),
                  .measures = measure(trace, limits)};
    result.measures["frontier_loss"] = result.measures["readout_loss"] = result.surrogate;
    if (trace.frontiers.empty()) return result;

    try {
      teach(trace, label_forest(game_, trace.forest, search_settings_.solver_limits), result);
    } catch (const Unsolved& limit) {
      spdlog::warn("a search is {}, so its shard learns nothing in this step", limit.what());
    }
    return result;
  }

  Measures validate_on(const Batch& batch, Rng& /*rng*/) const override {
    const TraceSettings limits = trace_settings(1);
    // At no moment is a frontier noted.
    return measure(trace_frontiers(*net_, *game_, batch.positions, limits, 1, 1), limits);
  }

 private:
  void teach(const FrontierTrace& trace, const ForestLabels& labels, Result& result) const {
    const Tensor of_frontier =
        -(trace.sums.log_softmax(1) + log_credits(trace, labels)).logsumexp(1).mean();
    std::vector<Pick> picks;
    picks.reserve(trace.answered.size());
    for (const NodeId node : trace.answered) picks.push_back({labels.example_of[node]});
    const Tensor of_readout =
        (*loss_)(trace.answers, make_batch(labels.examples, picks, net_->options()).targets).mean();
    result.surrogate = of_frontier + of_readout;
    result.measures["frontier_loss"] = of_frontier.detach();
    result.measures["readout_loss"] = of_readout.detach();
  }

  TraceSettings trace_settings(double progress) const {
    return {.simulations = static_cast<int>(std::lround(search_settings_.simulations.at(progress))),
            .packed = search_settings_.pack ? search_settings_.pack() : nullptr};
  }

  States draw_roots(const Examples& examples, int count, Rng& rng) const {
    const std::vector<Pick> picks = draw_furthest_picks(
        examples, count, search_settings_.candidates, rng, settings().symmetries);
    return make_batch(examples, picks, net_->options()).positions;
  }

  Measures measure(const FrontierTrace& trace, const TraceSettings& limits) const {
    const auto trees = static_cast<double>(trace.efforts.size());
    double simulations = 0;
    for (const SearchGraph::Effort& effort : trace.efforts) simulations += effort.simulations;
    return {{"loss", torch::full({}, simulations / trees / std::max(limits.simulations, 1))},
            {"accuracy", torch::full({}, trace.solved / trees)}};
  }

  GamePtr game_;
  std::shared_ptr<MctsNet> net_;
  LossPtr loss_;
  SearchStageSettings search_settings_;
};

}  // namespace

std::unique_ptr<Stage> make_frontier_stage(GamePtr game, std::shared_ptr<MctsNet> net, LossPtr loss,
                                           const SearchStageSettings& settings) {
  return std::make_unique<FrontierStage>(std::move(game), std::move(net), std::move(loss),
                                         settings);
}

}  // namespace mctsnet
