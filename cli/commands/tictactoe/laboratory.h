// What the tic-tac-toe tables are made with: the networks that their plan has trained, and agents
// from the same configs as on the command line.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/config/config.h"
#include "data/data_sets.h"
#include "eval/accuracy.h"

namespace mctsnet::tictactoe_study {

/// The name of a model's run folder, such as "value_net-0.3".
using Recipe = std::string;

/// Each is fitted to that share of all positions or transitions.
Recipe world_model(double share = 1);
Recipe value_net(double share = 1);
Recipe policy_net(double share = 1);
/// Its tower gets every position right or, if `is_small`, is too small to and needs the search.
Recipe learned_search(bool is_small = false);

struct Player {
  std::string name;
  /// Such as "simulations=10".
  std::vector<std::string> settings;
  /// The keys that name a model, such as "checkpoint".
  std::map<std::string, Recipe> models;
};

/// The study's agents, which plan in `world`.
Player uct(int simulations, const std::string& move_rule = "visits",
           const Recipe& value = value_net(), const Recipe& world = world_model());
Player puct(int simulations, const Recipe& policy = policy_net(), const Recipe& value = value_net(),
            const Recipe& world = world_model());
Player learned(int simulations, const Recipe& search = learned_search(),
               const Recipe& world = world_model());
/// Depth 9 on the true rules, with random ties: the yardstick.
Player full_minimax();

/// From the side of one player in one seat.
struct Results {
  int wins = 0;
  int draws = 0;
  int losses = 0;
};

/// The run folders in the list, by their names. Throws InputError if one has no model.
std::map<Recipe, std::filesystem::path> read_models(const Config& list);

struct LaboratorySettings {
  GamePtr game;
  std::map<Recipe, std::filesystem::path> models;
  std::uint64_t seed = 0;
  /// If set, nothing searches for long enough to be right.
  bool is_quick = false;
};

class Laboratory {
 public:
  Laboratory(LaboratorySettings settings, ThreadPool& pool)
      : settings_(std::move(settings)), pool_(pool) {}

  const GamePtr& game() const { return settings_.game; }
  ThreadPool& pool() const { return pool_; }
  std::uint64_t seed() const { return settings_.seed; }

  std::filesystem::path model(const Recipe& recipe) const;
  /// Its training examples, or those that it has not seen.
  Examples examples(const Recipe& recipe, Split split);
  AgentFactory agent(const Player& player);

  Decision first_move(const Player& player);
  /// `games` from the empty board in each seat, by the seat of `player`.
  std::array<Results, 2> play(const Player& player, const Player& opponent, int games,
                              std::uint64_t round = 0);
  /// Every position that allows an error.
  const Exam& exam();

 private:
  DataSets data_of(const Recipe& recipe) const;

  LaboratorySettings settings_;
  ThreadPool& pool_;
  Exam exam_;
};

}  // namespace mctsnet::tictactoe_study
