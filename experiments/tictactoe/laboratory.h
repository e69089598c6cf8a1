// What the tic-tac-toe tables are made with: networks trained from nothing on first use, and agents
// from the same configs as on the command line.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/config/config.h"
#include "eval/accuracy.h"
#include "experiments/workplace.h"
#include "train/data_sets.h"

namespace mctsnet::tictactoe_study {

/// Overrides for `mctsnet train`.
using Recipe = std::vector<std::string>;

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

class Laboratory {
 public:
  /// If `is_quick`, nothing trains or searches for long enough to be right.
  Laboratory(const Workplace& workplace, std::uint64_t seed, bool is_quick = false);

  const GamePtr& game() const { return game_; }
  ThreadPool& pool() const { return workplace_.pool; }
  bool is_quick() const { return is_quick_; }
  std::uint64_t seed() const { return seed_; }

  std::filesystem::path model(const Recipe& recipe);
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
  Config training_config(const Recipe& recipe) const;

  const Workplace& workplace_;
  std::uint64_t seed_;
  bool is_quick_;
  GamePtr game_;
  std::map<Recipe, std::filesystem::path> models_;
  Exam exam_;
};

}  // namespace mctsnet::tictactoe_study
