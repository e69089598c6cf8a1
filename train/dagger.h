// DAgger (Ross et al. 2011): from time to time the learner plays, the teacher labels the positions
// that it reaches, and they join the training set.
#pragma once

#include <cstdint>
#include <filesystem>

#include "games/agent.h"
#include "train/teacher.h"

namespace mctsnet {

struct DaggerSettings {
  /// Steps between rounds.
  std::int64_t every = 1;
  /// Of a round, unless the learner reaches fewer.
  int positions = 0;
  TeacherSettings teacher;
};

/// Each round is kept in the run's folder, since the weights that played it are soon gone.
class Dagger {
 public:
  Dagger(GamePtr game, const DaggerSettings& settings, std::filesystem::path run_folder);

  /// Adds the rounds that came before `step`.
  void restore(std::int64_t step, Examples& train) const;

  /// Adds a round, if one is due after `step`.
  void extend(std::int64_t step, const AgentFactory& learner, std::uint64_t seed, Examples& train,
              ThreadPool& pool) const;

 private:
  std::filesystem::path round_file(std::int64_t step) const;
  std::vector<Line> reached_by(const AgentFactory& learner, Rng rng, ThreadPool& pool) const;

  GamePtr game_;
  DaggerSettings settings_;
  std::filesystem::path run_folder_;
};

}  // namespace mctsnet
