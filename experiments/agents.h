// Agents from config. Reading the config and loading the networks are separate steps, so that a
// config can be checked before its network has been trained.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "core/registry.h"
#include "games/agent.h"
#include "games/evaluator.h"

namespace mctsnet {

struct MctsNet;

struct Networks {
  /// The tower's own heads.
  EvaluatorPtr evaluator;
  std::shared_ptr<MctsNet> search;
};

struct AgentRecipe {
  enum class Needs { kNothing, kTower, kSearch };

  Needs needs = Needs::kNothing;
  /// Empty for an agent that does not search.
  std::optional<Budget> budget;
  /// What a learned search plans in.
  GamePtr model;
  std::function<AgentFactory(const Networks&)> build;
};

/// The agents that `agent=` can name.
using Agents = Registry<AgentRecipe, const GamePtr&>;

/// Reads and checks everything but the networks' architecture, which a checkpoint brings along.
AgentRecipe read_agent(const Config& agent, const GamePtr& game);

/// The file that a path to a model stands for: itself, or the model in a run folder.
std::filesystem::path model_file(const std::filesystem::path& path);

/// The file that `agent.checkpoint` names, which may be "pretrained".
std::filesystem::path checkpoint_file(const Config& agent, AgentRecipe::Needs needs,
                                      const GameSpec& spec);

/// Throws InputError if the file does not hold what the agent needs.
Networks load_networks(const std::filesystem::path& file, AgentRecipe::Needs needs,
                       const GamePtr& game);

/// Those of `agent.checkpoint`, or none if the agent needs none.
Networks load_networks(const Config& agent, const AgentRecipe& recipe, const GamePtr& game);

/// All the steps above.
AgentFactory load_agent(const Config& agent, const GamePtr& game);

/// Such as "puct (25 simulations)".
std::string describe_agent(const Config& agent);

}  // namespace mctsnet
