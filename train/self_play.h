// Learning from one's own games, for AlphaZero, Gumbel AlphaZero, PPO and MCTSnet alike: a round
// of games, some steps on the latest rounds, and again.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <vector>

#include "eval/snapshots.h"
#include "train/feed.h"
#include "train/ladder.h"
#include "train/returns.h"

namespace mctsnet {

/// The model of one stage, in each of its roles.
struct Learner {
  /// Without an opponent.
  Participants participants;
  /// As it would play in earnest.
  AgentFactory rated;
  std::string rated_name;
  std::function<void(const std::filesystem::path&)> save;
  /// At that share of its stage.
  std::function<TrainingCost(double)> cost_of_step;
};

/// A ring of the learner's earlier selves.
struct OpponentPool {
  /// 0 for none.
  int size = 0;
  int rounds_between = 1;
  std::function<AgentFactory(const std::filesystem::path&)> load;
};

struct SelfPlaySettings {
  ActorSettings actor;
  std::int64_t steps_a_round = 1;
  /// The replay buffer.
  int rounds_kept = 1;
  ReturnSettings returns;
  /// Whether examples are for a policy gradient, and not for imitating a search.
  bool on_policy = false;
  OpponentPool opponents;
  Ladder ladder;
  std::uint64_t seed = 0;
};

/// `learners` has one for each stage.
std::unique_ptr<Feed> make_self_play(GamePtr game, std::vector<Learner> learners,
                                     SelfPlaySettings settings, std::filesystem::path run_folder);

}  // namespace mctsnet
