#include "train/config/footprint.h"

#include "core/memory.h"
#include "core/ranks.h"
#include "eval/keys.h"
#include "eval/openings.h"
#include "mctsnet/trace.h"
#include "nets/device.h"
#include "train/config/keys.h"
#include "train/stage_runner.h"

namespace mctsnet::detail {
namespace {

constexpr int kProbeRoots = 8;
constexpr int kProbeSimulations = 12;
/// The program, LibTorch and a usual set of examples.
constexpr double kBaseBytes = 0.4 * kGigabyte;
/// For the backward pass.
constexpr double kMargin = 1.25;
/// A search keeps rows of numbers: for each level of a path, about three times what it keeps for
/// each child of that level's node.
constexpr double kRowsOfLevel = 3;

States probe_positions(const Game& game, int count = kProbeRoots) {
  Rng rng(0);
  State state = first_line(game, rng).state;
  while (game.mover(state) == kChance) game.play(state, random_action(game, state, rng));
  States positions;
  for (int root = 0; root < count; ++root) positions.push_back(state);
  return positions;
}

/// The most moves that a position of a random game has.
int widest_choice(const Game& game) {
  Rng rng(0);
  int widest = 1;
  State state = first_line(game, rng).state;
  for (int ply = 0; ply < 200 && !game.is_over(state); ++ply) {
    widest = std::max(widest, game.legal_actions(state).size());
    game.play(state, random_action(game, state, rng));
  }
  return widest;
}

/// Of a mean simulation. A trained π goes far deeper than the untrained one that can be measured,
/// so this is a model of the deepest and widest trees that training has been seen to grow.
double rows_of_simulation(const Game& game, int simulations) {
  const double choice = widest_choice(game);
  // With no opponent to refute it, one line draws nearly all the visits.
  const double levels_a_doubling = game.spec().is_puzzle ? 1.8 : 0.55;
  const double depth = std::min({1 + (levels_a_doubling * std::log2(1.0 + simulations)),
                                 (simulations + 1) / 2.0, 1.0 * game.spec().max_plies});
  double rows = kRowsOfLevel + std::min(choice, simulations / 2.0);  // The readout's.
  for (int level = 0; level < depth; ++level) {
    const double if_uniform = simulations / 2.0 / std::pow(choice, level);
    const double if_selective = 1 + std::sqrt(simulations / std::pow(2, level + 1));
    rows += kRowsOfLevel + std::min(choice, std::max(if_uniform, if_selective));
  }
  return rows;
}

/// Those of a whole search. The readout sees the root too.
double rows_of(const Trace& trace) {
  const Decisions& draws = trace.decisions;
  const Tensor own = kRowsOfLevel + (draws.seen.visits > 0).sum(1);
  return (own * (1 + (draws.node == draws.tree))).sum().item<double>();
}

/// What `forward` keeps for the backward pass of `stage`.
template <class Forward>
double kept_bytes(const Model& model, const Stage& stage, const Forward& forward) {
  unfreeze(stage, model.weights());
  forward();  // The first call leaves kernels and scratch space behind.
  const double before = allocated_bytes();
  const auto result = forward();
  return std::max(allocated_bytes() - before, 0.0);
}

bool divides_batches(const Config& trainer, int shards) {
  return std::ranges::all_of(std::array{"tower", "search"}, [&](const char* stage) {
    return !trainer.has(stage) || trainer[stage]["batch"].integer(1, kMaxBatch) % shards == 0;
  });
}

/// `example_bytes` runs the network, and so is asked only if the weights fit.
void check_fits(const Config& config, const Model& model, const char* stage, int batch,
                const std::function<double()>& example_bytes) {
  const std::optional<double> allowed = read_memory_limit(config);
  if (hardware().is_stand_in) return;
  if (hardware().device != "cpu") {
    if (allowed) config["gigabytes"].fail("no estimate is made of a GPU's memory; set device=cpu");
    return;
  }
  const double limit = allowed ? *allowed : available_bytes() / local_rank_count();
  const int threads = read_threads(config["threads"]);
  double weight_bytes = 0;
  for (const auto& [name, weight] : model.weights()) weight_bytes += weight.nbytes();

  const auto need = [&](int shards, double for_each_example) {
    // The weights, the best ones, two moments, the summed gradient and two copies to save; and
    // for each thread a gradient and packed weights.
    const int running = std::min(shards, threads);
    return kBaseBytes + (weight_bytes * (7 + (2 * running))) +
           (for_each_example * (batch * running / static_cast<double>(shards)));
  };
  const auto verdict = [&](double bytes) {
    return fmt::format("about {:.3g} GB, and {} {:.3g} GB", bytes / kGigabyte,
                       allowed ? "gigabytes allows" : "there are", limit / kGigabyte);
  };
  if (allowed && limit < kBaseBytes) {
    config["gigabytes"].fail("the program itself needs " + verdict(kBaseBytes));
  }
  if (need(1, 0) > limit) {
    config["network"]["name"].fail("training a network of this size needs " + verdict(need(1, 0)));
  }

  const double bytes = example_bytes();
  const int shards = config["trainer"]["shards"].integer(1, kMaxShards);
  if (need(shards, bytes) <= limit) return;
  std::string remedy = "use a smaller batch or network, or fewer simulations or threads";
  for (int more = std::min(batch, kMaxShards); more > shards; --more) {
    if (divides_batches(config["trainer"], more) && need(more, bytes) <= limit) {
      remedy = fmt::format("trainer.shards={} takes it in pieces that need about {:.3g} GB", more,
                           need(more, bytes) / kGigabyte);
    }
  }
  config["trainer"][stage]["batch"].fail(
      fmt::format("a step needs {}; {}", verdict(need(shards, bytes)), remedy));
}

}  // namespace

void check_tower_stage_fits(const Config& config, const Game& game, const Model& model,
                            const Stage& stage) {
  check_fits(config, model, "tower", stage.settings().batch, [&] {
    const States positions = probe_positions(game);
    return kMargin *
           kept_bytes(model, stage, [&] { return model.tower()->forward(game, positions); }) /
           kProbeRoots;
  });
}

void check_search_stage_fits(const Config& config, const Game& game, const Model& model,
                             const Stage& stage, int searches, int simulations) {
  check_fits(config, model, "search", stage.settings().batch, [&] {
    // Part of the cost is for each call, which few trees have to share.
    const int shards = config["trainer"]["shards"].integer(1, kMaxShards);
    const int trees = std::min(kProbeRoots, searches * stage.settings().batch / shards);
    const States roots = probe_positions(game, trees);
    const double node_bytes =
        kept_bytes(model, stage, [&] { return model.search()->embed(game, roots); });

    double rows = 0;
    const double search_bytes = kept_bytes(model, stage, [&] {
      Rng rng(0);
      SampledPaths paths(trees, rng);
      Trace trace = trace_search(*model.search(), game, roots, paths, {kProbeSimulations});
      rows = rows_of(trace);
      return trace;
    });
    const double row_bytes =
        std::max(search_bytes - (node_bytes * (kProbeSimulations + 1)), 0.0) / rows;
    // Rows need no margin: those of so small a search are dearer by more than that.
    return searches * (simulations + 1) *
           ((kMargin * node_bytes / trees) + (row_bytes * rows_of_simulation(game, simulations)));
  });
}

}  // namespace mctsnet::detail
