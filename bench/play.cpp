// Searches and the solver, on one thread.

#include "baselines/evaluators.h"
#include "baselines/uct.h"
#include "bench/suites.h"
#include "data/sampling.h"
#include "data/teacher.h"
#include "eval/openings.h"
#include "nets/packed_tower.h"
#include "train/actor.h"

namespace mctsnet::detail {
namespace {

/// Serves one thread.
class TimedEvaluator final : public Evaluator {
 public:
  explicit TimedEvaluator(EvaluatorPtr network) : network_(std::move(network)) {}

  double seconds() const { return seconds_; }
  bool is_network() const override { return true; }

  Evaluations evaluate(const States& positions,
                       std::span<const std::uint64_t> seeds) const override {
    const Stopwatch watch;
    Evaluations evaluations = network_->evaluate(positions, seeds);
    seconds_ += watch.seconds();
    return evaluations;
  }

 private:
  EvaluatorPtr network_;
  mutable double seconds_ = 0;
};

/// A move in each of the first `count` examples, asked `batch` at a time.
std::function<void()> moves_of(const Workbench& bench, AgentRecipe recipe, Inference inference,
                               const Examples& examples, int count, int batch) {
  recipe.inference = inference;
  return
      [agent = std::shared_ptr(follow_training(bench.model, recipe)()), &examples, count, batch] {
        for (int first = 0; first < count; first += batch) {
          Turns turns;
          for (int index = first; index < first + batch; ++index) {
            turns.add(examples.state(index % examples.size()), index, index);
          }
          agent->decide(turns);
        }
      };
}

}  // namespace

BenchResults measure_moves(const Workbench& bench) {
  constexpr int kMoves = 64;
  const Examples examples = bench.examples();
  const auto moves = [&](const AgentRecipe& recipe, Inference inference, int batch) {
    return moves_of(bench, recipe, inference, examples, kMoves, batch);
  };
  const std::vector<double> seconds = bench.time(
      {moves(bench.mctsnet, Inference::kEigen, 1), moves(bench.mctsnet, Inference::kTorch, 1),
       moves(bench.puct, Inference::kEigen, 1), moves(bench.puct, Inference::kTorch, 1),
       moves(bench.mctsnet, Inference::kEigen, kMoves),
       moves(bench.puct, Inference::kEigen, kMoves),
       moves(bench.mctsnet, Inference::kTorch, kMoves)});
  return {{"move_milliseconds", 1000 * seconds[0] / kMoves},
          {"move_eigen_vs_torch", seconds[1] / seconds[0]},
          {"puct_move_eigen_vs_torch", seconds[3] / seconds[2]},
          {"mctsnet_cost_vs_puct", seconds[0] / seconds[2]},
          {"batched_mctsnet_cost_vs_puct", seconds[4] / seconds[5]},
          {"batched_move_eigen_vs_torch", seconds[6] / seconds[4]}};
}

BenchResults measure_self_play(const Workbench& bench) {
  constexpr int kGames = 64;
  ThreadPool one_thread(1);
  const EvaluatorPtr tower =
      make_packed_evaluator(bench.game, bench.model.pack(bench.game->spec(), false).tower);
  const auto network_share = [&](const AgentRecipe& recipe) {
    std::vector<double> shares;
    bench.time({[&] {
      const auto timed = std::make_shared<const TimedEvaluator>(tower);
      const Stopwatch watch;
      act(*bench.game, {.learner = recipe.build({.evaluator = timed})},
          {.games = kGames, .sampled_plies = 8}, bench.seed, one_thread);
      shares.push_back(timed->seconds() / watch.seconds());
    }});
    return median_of({shares.begin() + 1, shares.end()});
  };
  return {{"puct_self_play_network_share", network_share(bench.puct)},
          {"gumbel_self_play_network_share", network_share(bench.gumbel)}};
}

BenchResults measure_uct(const Workbench& bench) {
  constexpr int kMoves = 20;
  BenchResults results;
  for (const auto& [name, rules] : bench.uct_games) {
    const std::unique_ptr<Agent> uct = make_uct(rules, make_rollout_evaluator(rules),
                                                {.search = {.budget = {bench.uct_simulations}}});
    Rng rng(bench.seed);
    const State start = first_line(*rules, rng).state;
    const double seconds = bench.time({[&] {
      for (int move = 0; move < kMoves; ++move) {
        Turns turns;
        turns.add(start, rng(), 0);
        uct->decide(turns);
      }
    }})[0];
    results.emplace_back("uct_" + name, kMoves * bench.uct_simulations / seconds);
  }
  return results;
}

/// Every move of independent positions, at the plies where accuracy is measured.
BenchResults measure_solver(const Workbench& bench) {
  const GameSpec& spec = bench.game->spec();
  const std::vector<Line> lines =
      PositionSampler(*bench.game, Split::kTrain, bench.seed)
          .for_exam(bench.solver_positions, spec.landmarks.first_test_ply,
                    spec.landmarks.last_test_ply);
  if (lines.empty()) throw InputError("game: {} is too small", spec.identity());
  ThreadPool one_thread(1);
  const Teacher teacher(bench.game, {});
  const double seconds = bench.time({[&] { teacher.label(lines, one_thread); }})[0];
  return {{"solver_positions_per_second", static_cast<double>(lines.size()) / seconds}};
}

}  // namespace mctsnet::detail
