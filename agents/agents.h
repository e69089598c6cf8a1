// Agents from config. Reading the config and loading the networks are separate steps, so that a
// config can be checked before its network has been trained.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "core/registry.h"
#include "games/agent.h"
#include "games/evaluator.h"
#include "games/notation.h"
#include "games/planning_model.h"
#include "games/solver.h"
#include "nets/readings.h"

namespace mctsnet {

struct MctsNet;
class Model;
class PackedMctsNet;
class Tower;

/// What runs a network in play.
enum class Inference {
  /// On the CPU in float32, Eigen for the parts that have a copy there; otherwise LibTorch.
  kAuto,
  kEigen,
  kTorch,
};

struct Networks {
  /// The tower's own heads.
  EvaluatorPtr evaluator;
  bool has_values = true;
  std::shared_ptr<Tower> tower;
  std::shared_ptr<MctsNet> search;
  /// If set, the parts that it has play in place of those of `search`.
  std::shared_ptr<const PackedMctsNet> packed_search;
  /// Whether all of them run on Eigen.
  bool is_packed = false;
  /// What they were loaded from, and the constants that it carries.
  std::filesystem::path file;
  std::string tuned;
};

struct AgentRecipe {
  enum class Needs { kNothing, kTower, kSearch };

  Needs needs = Needs::kNothing;
  /// Empty for an agent that does not search.
  std::optional<Budget> budget;
  /// What it plans in, and so what its networks are shown.
  PlanningModel planning_model;
  /// The heads that it reads, and how it reads the value.
  Heads heads;
  ValueReading reading = ValueReading::kExpected;
  Inference inference = Inference::kAuto;
  /// If set, the values come from this model's tower instead.
  std::optional<std::filesystem::path> value_file;
  /// Whether it asks the exact solver.
  bool solves = false;
  /// If set, it can play only the levels that a solver of these finds a solution to.
  SolverFactory needed_solvers;
  /// Whether its moves are drawn with exactly the probabilities of Decision::policy.
  bool follows_policy = false;
  std::function<AgentFactory(const Networks&)> build;
};

/// The agents that `agent=` can name.
using Agents = Registry<AgentRecipe, const GamePtr&>;

/// That of `agent=policy`.
AgentRecipe make_policy_recipe(const GamePtr& real, double temperature);

/// The agent that `agent=auto` stands for in this game, which the log names; any other as it is.
Config resolve_agent(const Config& agent, const GameSpec& spec);

/// Reads and checks everything but the networks' architecture, which a checkpoint brings along.
AgentRecipe read_agent(const Config& agent, const GamePtr& game);

/// The file that a path to a model stands for: itself, or the model in a run folder.
std::filesystem::path model_file(const std::filesystem::path& path);

/// The file that `agent.checkpoint` names, which may be "pretrained".
std::filesystem::path agent_model_file(const Config& agent, AgentRecipe::Needs needs,
                                       const GameSpec& spec);

/// Agents that each play with `model`'s weights as they are when it is made.
AgentFactory follow_training(const Model& model, const AgentRecipe& recipe);

/// Throws InputError if the file does not hold what the agent needs.
Networks load_networks(const std::filesystem::path& file, const AgentRecipe& recipe);

/// Those of `agent.checkpoint`, or none if the agent needs none.
Networks load_networks(const Config& agent, const AgentRecipe& recipe);

/// `rules`, `sham`, or a world model's file or run folder.
PlanningModel load_planning_model(const Config& model, const GamePtr& game);

/// What an agent will be asked to play.
struct Assignment {
  /// Positions that its networks must be able to see.
  std::span<const PositionRecord> records;
  /// The earliest ply, where there are no records. Empty if the solver is known to reach all.
  std::optional<int> first_ply;
};

/// Throws InputError, with the reason, if the agent cannot.
void check_can_play(const Config& agent, const AgentRecipe& recipe, const Game& game,
                    const Assignment& assignment);

/// All the steps above, with the constants that the model carries for play.
AgentFactory load_agent(const Config& agent, const GamePtr& game,
                        const Assignment& assignment = {});

/// Whether its budget is `calls` for a whole game.
bool is_on_clock(const Config& agent);

/// Such as "puct (25 simulations)".
std::string describe_agent(const Config& agent);

namespace detail {

bool names_own_checkpoint(const Config& agent);
/// Where the shipped model is, if there is one.
std::filesystem::path pretrained_file(const Config& agent, AgentRecipe::Needs needs,
                                      const GameSpec& spec);

}  // namespace detail

}  // namespace mctsnet
