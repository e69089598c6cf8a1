// Gradient flow through the tree, in double precision.

#include <fmt/ranges.h>

#include "mctsnet/reference_search.h"
#include "tests/support/learned_search.h"
#include "tests/support/probe_games.h"
#include "tests/support/torch_catch.h"

namespace mctsnet {
namespace {

struct Setting {
  GamePtr game;
  States roots;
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

/// Every term on, and nothing detached.
Config config_with_all_terms(Overrides variant) {
  variant.insert(variant.end(), {"trainer.estimator.detach_policy_inputs=false",
                                 "trainer.estimator.weight=0.7", "trainer.estimator.entropy=0.3"});
  return tiny_config(variant);
}

struct Surrogate {
  Surrogate(const Setting& of, const Config& config)
      : setting(of),
        model(randomised_model(*of.game, config)),
        loss(Losses::make(config["trainer"]["loss"], of.game->spec())),
        estimator(Estimators::make(config["trainer"]["estimator"])) {}

  /// With the paths and the returns of the first call.
  Tensor operator()(decltype(trace_search) search = trace_search) {
    trace = search(*model.search(), *setting.game, setting.roots, paths.rewind(),
                   {.simulations = 7, .detach_policy_inputs = estimator->detaches_policy_inputs()});
    const Tensor losses = (*loss)(trace.answers, made_up_targets(*setting.game, setting.roots));
    if (!returns.defined()) returns = estimator->returns(losses, 0);
    return estimator->surrogate(losses, trace, returns, 0);
  }

  Setting setting;
  Model model;
  LossPtr loss;
  EstimatorPtr estimator;
  FixedPaths paths;
  Trace trace;
  Tensor returns;
};

TEST_CASE("finite differences agree with the gradient of every parameter") {
  constexpr double kStep = 1e-7;
  const Overrides variant = GENERATE(from_range(search_variants()));
  const int setting = GENERATE(0, 3);  // Connect Four, and chance.
  Surrogate surrogate(gradient_settings()[setting], config_with_all_terms(variant));
  const NamedTensors gradients = gradients_of(surrogate(), surrogate.model);

  const torch::NoGradGuard no_gradients;
  for (const auto& [name, weight] : surrogate.model.weights()) {
    INFO(fmt::format("{} of {} in setting {}", name, variant, setting));
    const Tensor direction = torch::randn_like(weight);
    weight.add_(direction, kStep);
    const auto above = surrogate().item<double>();
    weight.add_(direction, -2 * kStep);
    const auto below = surrogate().item<double>();
    weight.add_(direction, kStep);
    CHECK((gradients.at(name) * direction).sum().item<double>() ==
          Approx((above - below) / (2 * kStep)).epsilon(1e-5).margin(1e-7));
  }
}

TEST_CASE("every part of every variant gets a gradient") {
  const Overrides variant = GENERATE(from_range(search_variants()));
  Surrogate surrogate(gradient_settings()[0], tiny_config(variant));
  const NamedTensors gradients = gradients_of(surrogate(), surrogate.model);
  REQUIRE(surrogate.model.parts().size() >= 4);
  for (const std::string& part : surrogate.model.parts()) {
    INFO(fmt::format("{} of {}", part, variant));
    CHECK(largest_in_part(gradients, part) > 1e-9);
  }
}

TEST_CASE("with the paths fixed the loss does not depend on the simulation policy") {
  Surrogate surrogate(gradient_settings()[0],
                      tiny_config({"trainer.estimator.weight=0", "trainer.estimator.entropy=0"}));
  const NamedTensors gradients = gradients_of(surrogate(), surrogate.model);
  CHECK(largest_in_part(gradients, "simulation_policy") == 0);
  CHECK(largest_in_part(gradients, "backup") > 1e-9);
}

TEST_CASE("the batched search equals the reference in values and gradients") {
  const Overrides variant = GENERATE(from_range(search_variants()));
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
