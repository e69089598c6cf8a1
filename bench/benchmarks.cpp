#include "bench/benchmarks.h"

#include <algorithm>

#include "core/interrupt.h"
#include "core/stopwatch.h"
#include "experiments/agents.h"
#include "experiments/settings.h"
#include "mctsnet/estimator.h"
#include "mctsnet/model.h"
#include "mctsnet/reference_search.h"
#include "mctsnet/search.h"
#include "train/batch.h"
#include "train/optimizer.h"
#include "train/teacher.h"

namespace mctsnet {
namespace {

using Search = Trace (*)(MctsNet&, const Game&, const States&, PathChooser&, const TraceSettings&);

/// The reference handles one example at a time, so more of them would only take longer.
constexpr int kReferenceExamples = 8;

class Benchmarks {
 public:
  Benchmarks(const Config& config, const GamePtr& game)
      : game_(game),
        seed_(read_seed(config["seed"])),
        model_(game->spec(), config["network"], config["agent"], seed_),
        loss_(LossKinds::make(config["loss"], game->spec())),
        estimator_(Estimators::make(config["estimator"])),
        simulations_(config["agent"]["simulations"].integer(1, 10'000)),
        batch_(config["batch"].integer(1, 65'536)),
        solver_positions_(config["solver_positions"].integer(1, 1'000'000)),
        repeats_(config["repeats"].integer(1, 1000)),
        examples_(game) {
    read_agent(config["agent"], game);
  }

  BenchResults run() {
    const double labelled = label_rate();
    const double batched = training_rate(trace_search, batch_, simulations_);
    const double reference =
        training_rate(trace_reference_search, kReferenceExamples, simulations_);
    // 1 means that the time grows in proportion, and 4 that it grows as the square.
    return {{"solver_positions_per_second", labelled},
            {"train_examples_per_second", batched},
            {"reference_examples_per_second", reference},
            {"train_vs_reference", batched / reference},
            {"simulation_cost_at_4x_simulations",
             batched / (4 * training_rate(trace_search, batch_, 4 * simulations_))},
            {"example_cost_at_4x_batch",
             batched / training_rate(trace_search, 4 * batch_, simulations_)}};
  }

 private:
  double median_seconds(const std::function<void()>& work) const {
    std::vector<double> seconds;
    for (int repeat = 0; repeat <= repeats_; ++repeat) {
      stop_if_interrupted();
      const Stopwatch watch;
      work();
      if (repeat > 0) seconds.push_back(watch.seconds());
    }
    std::ranges::sort(seconds);
    return seconds[seconds.size() / 2];
  }

  /// Every move of independent positions at the plies where accuracy is measured, which then
  /// serve as the training examples.
  double label_rate() {
    const Landmarks& landmarks = game_->spec().landmarks;
    const std::vector<Line> lines =
        PositionSampler(*game_, Split::kTrain, seed_)
            .for_exam(solver_positions_, landmarks.first_test_ply, landmarks.last_test_ply);
    if (lines.empty()) throw InputError("game: {} is too small", game_->spec().identity());
    ThreadPool one_thread(1);
    const Teacher teacher(game_, {});
    std::vector<Label> labels;
    const double seconds = median_seconds([&] { labels = teacher.label(lines, one_thread); });
    for (std::size_t index = 0; index < lines.size(); ++index) {
      examples_.add(lines[index], labels[index]);
    }
    return static_cast<double>(lines.size()) / seconds;
  }

  /// Whole steps, with the tower trained too. The rate is 0, so that every step times the same net.
  double training_rate(Search search, int count, int simulations) const {
    MctsNet& net = *model_.search();
    Optimizer optimizer(model_.weights(), {});
    Rng rng(seed_);
    count *= estimator_->searches_per_root();
    return count / median_seconds([&] {
             const Batch batch =
                 make_batch(examples_, draw_picks(examples_, count, rng), net.options());
             SampledPaths paths(count, rng);
             const Trace trace = search(net, *game_, batch.positions, paths,
                                        {simulations, estimator_->detaches_policy_inputs()});
             const Tensor losses = (*loss_)(trace.answers, batch.targets);
             optimizer.update(optimizer.gradients(estimator_->surrogate(
                                  losses, trace, estimator_->returns(losses, 0), 0)),
                              0, 1);
           });
  }

  GamePtr game_;
  std::uint64_t seed_;
  Model model_;
  LossPtr loss_;
  EstimatorPtr estimator_;
  int simulations_;
  int batch_;
  int solver_positions_;
  int repeats_;
  Examples examples_;
};

}  // namespace

std::function<BenchResults()> prepare_benchmarks(const Config& config, const GamePtr& game) {
  return [benchmarks = Benchmarks(config, game)]() mutable { return benchmarks.run(); };
}

}  // namespace mctsnet
