// Small MCTSnets built from the shipped configs, and ways to fix their paths.
#pragma once

#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "core/config/compose.h"
#include "mctsnet/gradient_checks.h"
#include "mctsnet/learned_search.h"
#include "mctsnet/model.h"
#include "mctsnet/parts.h"
#include "tests/support/positions.h"

namespace mctsnet {

using Overrides = std::vector<std::string>;

/// An override for each registered option of each group, so that a new part gets the tests too.
inline std::vector<Overrides> options_by_group() {
  std::vector<Overrides> groups;
  const auto add = [&](const std::string& group, const std::vector<std::string>& names) {
    groups.emplace_back();
    for (const std::string& name : names)
      groups.back().push_back(fmt::format("{}={}", group, name));
  };
  add("agent/embedding", Embeddings::names());
  add("agent/backup", Backups::names());
  add("agent/simulation_policy", SimulationPolicies::names());
  add("agent/readout", Readouts::names());
  add("trainer/loss", Losses::names());
  add("trainer/estimator", Estimators::names());
  return groups;
}

/// The three designs, and as few mixtures as have every option between them.
inline std::vector<Overrides> search_variants() {
  std::vector<Overrides> variants{{"agent=mctsnet"},
                                  {"agent=mctsnet_plain"},
                                  {"agent=mctsnet_gated", "agent.embedding.size=6"}};
  const std::vector<Overrides> groups = options_by_group();
  for (std::size_t turn = 0; turn < std::ranges::max(groups, {}, &Overrides::size).size(); ++turn) {
    variants.emplace_back();
    for (const Overrides& options : groups)
      variants.back().push_back(options[turn % options.size()]);
  }
  return variants;
}

inline Config tiny_config(const Overrides& overrides = {}) {
  Overrides all{"network.channels=4", "network.blocks=1", "network.summary=6"};
  all.insert(all.end(), overrides.begin(), overrides.end());
  return compose(
             {.search_path = {MCTSNET_SOURCE_DIR "/configs"}, .name = "train", .overrides = all})
      .job;
}

inline Model fresh_model(const Game& game, const Config& config, std::uint64_t seed = 0) {
  return {game.spec(), config["network"], config["agent"], seed};
}

/// In double precision, and with noise on every weight: a check would pass on the layers that
/// start at zero without testing them.
inline Model randomised_model(const Game& game, const Config& config) {
  Model model = fresh_model(game, config);
  model.search()->to(torch::kDouble);
  for (const auto& [name, weight] : model.weights()) {
    weight.detach().add_(torch::randn_like(weight), 0.15);
  }
  return model;
}

inline States states_after(const Game& game, const std::vector<std::string>& lines) {
  States states;
  for (const std::string& line : lines) states.push_back(state_after(game, line));
  return states;
}

/// Attached to the model, and in double precision.
inline Objective objective_of(const GamePtr& game, const Config& config, const Model& model) {
  Objective objective{Losses::make(config["trainer"]["loss"], game->spec()),
                      Estimators::make(config["trainer"]["estimator"])};
  objective.attach(model.search()->shapes, game);
  objective.loss->to(torch::kDouble);
  objective.estimator->to(torch::kDouble);
  return objective;
}

/// By name, with zeros where the value does not depend on the weight.
inline NamedTensors gradients_of(const Tensor& value, const Model& model) {
  model.search()->zero_grad();
  value.backward({}, /*retain_graph=*/true);
  NamedTensors gradients;
  for (const auto& [name, weight] : model.weights()) {
    gradients[name] = weight.grad().defined() ? weight.grad().clone() : torch::zeros_like(weight);
  }
  return gradients;
}

inline double largest_difference(const Tensor& first, const Tensor& second) {
  check(first.sizes() == second.sizes(), "the tensors compared have one shape");
  return (first - second).abs().max().item<double>();
}

/// The largest entry of any of `part`'s tensors.
inline double largest_in_part(const NamedTensors& tensors, const std::string& part) {
  double largest = 0;
  for (const auto& [name, tensor] : tensors) {
    if (part_of(name) == part) largest = std::max(largest, tensor.abs().max().item<double>());
  }
  return largest;
}

}  // namespace mctsnet
