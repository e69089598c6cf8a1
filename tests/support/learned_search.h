// Small MCTSnets built from the shipped configs, and ways to fix their paths.
#pragma once

#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "core/config/compose.h"
#include "mctsnet/estimator.h"
#include "mctsnet/model.h"
#include "mctsnet/parts.h"
#include "mctsnet/search.h"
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

/// The first legal move is the best.
inline Targets made_up_targets(const Game& game, const States& roots) {
  const GameSpec& spec = game.spec();
  const Tensor policy = torch::zeros({roots.size(), spec.actions}, torch::kDouble);
  for (int root = 0; root < roots.size(); ++root) {
    policy[root][game.legal_actions(roots[root])[0]] = 1;
  }
  return {.policy = policy,
          .exact = torch::ones({roots.size()}, torch::kBool),
          .values = torch::full({roots.size(), spec.players}, 0.5, torch::kDouble),
          .move_values = policy - 0.5,
          .weight = torch::ones({roots.size()}, torch::kDouble)};
}

/// Samples each tree's choices the first time, and gives the same ones after each `rewind`.
class FixedPaths final : public PathChooser {
 public:
  int choose(int tree, std::span<const double> log_probabilities, bool /*by_chance*/) override {
    std::vector<int>& choices = choices_[tree];
    if (used_[tree] == choices.size()) choices.push_back(rng_.sample_log(log_probabilities, 1));
    return choices[used_[tree]++];
  }

  FixedPaths& rewind() {
    used_.clear();
    return *this;
  }

 private:
  Rng rng_{7};
  std::map<int, std::vector<int>> choices_;
  std::map<int, std::size_t> used_;
};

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
