// Gradient flow through the tree, in double precision.

#include <set>

#include <fmt/ranges.h>

#include "mctsnet/reference_search.h"
#include "tests/support/configured_games.h"
#include "tests/support/learned_search.h"
#include "tests/support/probe_games.h"
#include "tests/support/torch_catch.h"

namespace mctsnet {
namespace {

struct Setting {
  GamePtr game;
  States roots;
  TraceSettings trace{.simulations = 7};
};

/// Finished games within reach, full columns, chance, an extra turn and a third player.
std::vector<Setting> gradient_settings() {
  const GamePtr small = connect4_game(4, 4);
  std::vector<Setting> settings{{small, states_after(*small, {"", "121212", "111122223334"})}};
  for (const GamePtr& probe : probe_games()) {
    settings.push_back({probe, states_after(*probe, {"", ""})});
  }
  return settings;
}

/// Shared nodes, loops in a puzzle and by chance, proofs, and trees that stop at different times.
std::vector<Setting> graph_settings() {
  const TraceSettings graph{.simulations = 16, .transpositions = true, .proofs = true, .calls = 13};
  const GamePtr board = tictactoe_game();
  const GamePtr grid = configured_game("gridworld", "{max_steps: 6}");
  const GamePtr pig = configured_game("pig", "{target: 8}");
  return {{board, states_after(*board, {"4081", "01243"}), graph},
          {grid, states_after(*grid, {"", ""}), graph},
          {pig, states_after(*pig, {"", "roll 3"}), graph}};
}

/// Every term on, and nothing detached.
Config config_with_all_terms(Overrides variant) {
  const bool wraps = tiny_config(variant)["trainer"]["estimator"].has("inner");
  for (const char* term : {"detach_policy_inputs=false", "weight=0.7", "entropy=0.3"})
    variant.push_back(fmt::format("trainer.estimator.{}{}", wraps ? "inner." : "", term));
  return tiny_config(variant);
}

struct Surrogate {
  Surrogate(const Setting& of, const Config& config)
      : setting(of),
        model(randomised_model(*of.game, config)),
        objective(objective_of(of.game, config, model)) {}

  /// With the paths and the returns of the first call, and without what only the batched search
  /// traces.
  Tensor operator()(decltype(trace_search) search = trace_search) {
    setting.trace.detach_policy_inputs = objective.estimator->detaches_policy_inputs();
    trace = search(*model.search(), *setting.game, setting.roots, paths.rewind(), setting.trace);
    const Tensor losses =
        (*objective.loss)(trace.answers, made_up_targets(*setting.game, setting.roots));
    if (!returns.defined()) returns = objective.estimator->returns(losses, 0);
    return objective.estimator->surrogate(losses, trace, returns, 0);
  }

  Setting setting;
  Model model;
  Objective objective;
  FixedPaths paths;
  Trace trace;
  Tensor returns;
};

/// Each claim that fails, with its reason.
std::string failures_in(const Setting& setting, const Config& config,
                        const std::function<void(MctsNet&)>& spoil = {}) {
  const Model model = fresh_model(*setting.game, config);
  if (spoil) spoil(*model.search());
  std::string text;
  for (const auto& [claim, failure] :
       check_gradients(model, objective_of(setting.game, config, model), *setting.game,
                       setting.roots, setting.trace))
    text += failure.empty() ? "" : fmt::format("{}: {}\n", claim, failure);
  return text;
}

TEST_CASE("every variant passes the checks of flow, finite differences and batching", "[slow]") {
  const Overrides variant = GENERATE(from_range(search_variants()));
  const int setting = GENERATE(0, 3);  // Connect Four, and chance.
  const std::string failures =
      failures_in(gradient_settings()[setting], config_with_all_terms(variant));
  INFO(fmt::format("{} in setting {}: {}", variant, setting, failures));
  CHECK(failures.empty());
}

TEST_CASE("gradients through shared memories are exact") {
  const Setting setting = GENERATE(from_range(graph_settings()));
  const std::string failures =
      failures_in(setting, tiny_config({"agent/simulation_policy=contextual"}));
  INFO(setting.game->spec().name << ": " << failures);
  CHECK(failures.empty());

  Surrogate surrogate(setting, tiny_config());
  surrogate();
  const TracedNodes& nodes = surrogate.trace.nodes;
  std::set<std::pair<int, std::uint64_t>> positions;
  for (int node = 0; node < nodes.positions.size(); ++node) {
    if (nodes.is_turn[node].item<bool>())
      CHECK(
          positions.emplace(nodes.tree[node].item<int>(), setting.game->key(nodes.positions[node]))
              .second);
  }
  CHECK(positions.size() <= 2 * 13);
}

class SpoiltBackup final : public Backup {
 public:
  using Formula = std::function<Tensor(const Tensor& parent, const Tensor& heard)>;

  SpoiltBackup(int size, Formula formula)
      : layer_(register_module("layer", torch::nn::Linear(size, size))),
        formula_(std::move(formula)) {}

  Tensor forward(const Tensor& parent, const Tensor& child, const Edges& /*edges*/) override {
    return formula_(parent, layer_(child).tanh());
  }

 private:
  torch::nn::Linear layer_;
  Formula formula_;
};

TEST_CASE("the checks find a planted fault") {
  const auto failures_with = [](const SpoiltBackup::Formula& formula) {
    return failures_in(gradient_settings()[0], tiny_config(), [&](MctsNet& net) {
      net.backup = net.replace_module(
          "backup", std::make_shared<SpoiltBackup>(net.shapes.memory.size(), formula));
    });
  };
  using Rows = const Tensor&;
  CHECK(failures_with([](Rows parent, Rows heard) { return parent + heard; }).empty());
  CHECK_THAT(failures_with([](Rows parent, Rows) { return parent * 1; }),
             contains("no gradient reaches backup.layer"));
  CHECK_THAT(failures_with([](Rows parent, Rows heard) { return parent.detach() + heard; }),
             contains("finite differences"));
  CHECK_THAT(failures_with([](Rows parent, Rows heard) { return parent + heard.mean(0); }),
             contains("mixes the rows"));
  CHECK_THAT(failures_with([](Rows parent, Rows heard) { return parent.mm(heard); }),
             contains("cannot be multiplied"));
}

TEST_CASE("a trace has each decision, with its context, and every node's memory") {
  Surrogate surrogate(gradient_settings()[0], tiny_config({"agent/simulation_policy=contextual"}));
  surrogate();
  const auto& [answers, log_probability, entropy, length, draws, nodes, tower, tutor] =
      surrogate.trace;
  const Tensor of_one_path = (draws.simulation == 6) & (draws.tree == 1);
  CHECK((draws.log_probability * of_one_path).sum().item<double>() ==
        Approx(log_probability[6][1].item<double>()));
  CHECK(draws.entropy.size(0) == length.sum().item<int>());
  CHECK(nodes.tree.index_select(0, draws.node).equal(draws.tree));
  CHECK(nodes.visits.slice(0, 0, 3).eq(8).all().item<bool>());
  CHECK(nodes.memory.size(1) + (2 * nodes.mean_value.size(1)) == draws.seen.memory.size(1));
  CHECK(nodes.memory.requires_grad());

  const RootContext& context = draws.seen.context;
  const Tensor at_root = draws.node == draws.tree;
  CHECK((context.depth.squeeze(1) == 0).equal(at_root));
  CHECK((context.root_memory == draws.seen.memory).all(1).equal(at_root));
  CHECK((context.line_memory == draws.seen.memory).all(1).equal(context.depth.squeeze(1) <= 1));
  CHECK((context.budget_left.squeeze(1) == 7 - draws.simulation).all().item<bool>());
}

TEST_CASE("with the paths fixed the loss does not depend on the simulation policy") {
  Surrogate surrogate(gradient_settings()[0],
                      tiny_config({"trainer.estimator.weight=0", "trainer.estimator.entropy=0"}));
  const NamedTensors gradients = gradients_of(surrogate(), surrogate.model);
  CHECK(largest_in_part(gradients, "simulation_policy") == 0);
  CHECK(largest_in_part(gradients, "backup") > 1e-9);
}

TEST_CASE("the batched search equals the reference in values and gradients") {
  Overrides variant = GENERATE(from_range(search_variants()));
  std::erase_if(variant, [](const std::string& word) { return word.starts_with("trainer/"); });
  const bool detached = GENERATE(false, true);
  for (const Setting& setting : gradient_settings()) {
    INFO(fmt::format("{} on {}, detached: {}", variant, setting.game->spec().name, detached));
    Surrogate surrogate(setting, detached ? tiny_config(variant) : config_with_all_terms(variant));
    const NamedTensors batched_gradients = gradients_of(surrogate(), surrogate.model);
    const Trace batched = surrogate.trace;
    const NamedTensors gradients = gradients_of(surrogate(trace_reference_search), surrogate.model);
    const Trace& reference = surrogate.trace;

    CHECK(largest_difference(batched.answers.log_policy.exp(), reference.answers.log_policy.exp()) <
          1e-10);
    CHECK(largest_difference(batched.answers.value_logits, reference.answers.value_logits) < 1e-10);
    CHECK(largest_difference(batched.answers.visits, reference.answers.visits) == 0);
    CHECK(largest_difference(batched.path_log_probability, reference.path_log_probability) < 1e-10);
    CHECK(largest_difference(batched.path_entropy, reference.path_entropy) < 1e-10);
    for (const auto& [name, gradient] : gradients) {
      INFO(name);
      CHECK(largest_difference(gradient, batched_gradients.at(name)) < 1e-9);
    }
  }
}

TEST_CASE("the batched search descends by the same policy as the reference") {
  // Nothing is replayed here: each draws for itself, from the same seeds.
  const Setting setting = gradient_settings()[0];
  const Model model = randomised_model(*setting.game, tiny_config());
  const auto trace = [&](decltype(trace_search) search) {
    SampledPaths paths(std::vector<std::uint64_t>{1, 2, 3});
    return search(*model.search(), *setting.game, setting.roots, paths, {.simulations = 40});
  };
  CHECK(largest_difference(trace(trace_search).path_log_probability,
                           trace(trace_reference_search).path_log_probability) < 1e-10);
}

}  // namespace
}  // namespace mctsnet
