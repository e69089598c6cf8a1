// DAgger (Ross et al. 2011): from time to time the learner plays, the teacher labels the positions
// that it reaches, and they join the training set.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

#include "data/teacher.h"
#include "games/agent.h"
#include "train/feed.h"

namespace mctsnet {

struct DaggerSettings {
  /// Steps between rounds.
  std::int64_t every = 1;
  /// Of a round, unless the learner reaches fewer.
  int positions = 0;
  TeacherSettings teacher;
  std::uint64_t seed = 0;
  /// Whether they are the nodes of its searches from training positions, and not of its games.
  bool from_trees = false;
};

/// `learners` play with the weights that are being trained, one for each stage.
std::unique_ptr<Feed> make_dagger(GamePtr game, std::vector<AgentFactory> learners,
                                  const DaggerSettings& settings,
                                  const std::filesystem::path& run_folder);

}  // namespace mctsnet
