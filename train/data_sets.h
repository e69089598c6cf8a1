// The three splits, made on first use and cached on disk under a hash of all that shapes them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/thread_pool.h"
#include "train/examples.h"
#include "train/sampling.h"

namespace mctsnet {

struct DataSettings {
  /// How many positions each split has, unless the game has fewer.
  int train = 0;
  int validation = 0;
  int test = 0;
  /// If set, the training split's positions are taken from these instead of generated.
  std::optional<std::vector<Line>> imported;

  double detours = 0;
  double opening_share = 1;
  int exact_from_ply = 0;
  int teacher_simulations = 0;

  /// Validation and test positions lie between these plies, are solved, and allow an error.
  int first_exam_ply = 0;
  int last_exam_ply = 0;

  std::uint64_t seed = 0;
  std::filesystem::path cache;
};

class DataSets {
 public:
  DataSets(GamePtr game, DataSettings settings);

  /// Safe when several processes ask at once: one makes it, and the others wait.
  Examples get(Split split, ThreadPool& pool) const;

  std::filesystem::path path(Split split) const;

 private:
  std::string description(Split split) const;
  Examples make_training_set(ThreadPool& pool) const;
  Examples make_exam(Split split, ThreadPool& pool) const;
  std::vector<Line> imported_training_lines() const;

  GamePtr game_;
  DataSettings settings_;
};

}  // namespace mctsnet
