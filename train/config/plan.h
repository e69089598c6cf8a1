// What the trainers share: a model from config, and the stages that train it.
#pragma once

#include <vector>

#include <nlohmann/json.hpp>

#include "agents/agents.h"
#include "train/config/keys.h"
#include "train/training.h"

namespace mctsnet::detail {

/// Whether this is a resumed run that has one. It is checked now, before the folder is touched.
bool has_checkpoint(const Checkpoint& model, const Config& config, const GameSpec& spec,
                    const TrainerSettings& settings);

/// From `network`, `init` and `init_parts`, with the search that `agent` describes or without.
/// `imported` is what sets_seen_in_import says.
struct Trainee {
  Trainee(const Config& config, const GameSpec& spec, bool searches,
          const TrainerSettings& settings, const Json& imported = Json::array());

  /// Says what came from `init`.
  void announce() const;

  Model model;
  bool is_resumed = false;
  std::vector<std::string> parts_from_init;
};

/// The tower, and then the agent's learned search if it has one, learn to give their labels.
struct ImitationPlan {
  ImitationPlan(const Config& config, const GamePtr& game, const TrainerSettings& settings,
                const Json& imported = Json::array());

  bool searches() const { return recipe.needs == AgentRecipe::Needs::kSearch; }
  void announce() const;

  AgentRecipe recipe;
  Trainee trainee;
  SearchStageSettings search;
  std::vector<PlannedStage> stages;
  int searches_per_root = 1;
  bool has_trained_tower = false;
  bool leaves_search_untrained = false;
};

}  // namespace mctsnet::detail
