// Where no solver knows the best move, an agent is measured by how often it agrees with somebody:
// the players of recorded games, or the teacher.
#pragma once

#include "core/config/config.h"
#include "data/data_sets.h"

namespace mctsnet {

class Agreement {
 public:
  /// Reads `positions` and `data`. `model` is the file of the model to be measured, or empty. The
  /// games that it was trained on are left out.
  Agreement(const Config& config, const GamePtr& game, const std::filesystem::path& model);

  /// "records" or "teacher".
  std::string against() const { return games_.empty() ? "teacher" : "records"; }
  /// A sentence that says with whom.
  std::string text() const;
  /// Records that could not be used.
  std::size_t skipped() const { return skipped_; }

  /// Positions with a choice. The games take turns between the test and validation.
  Examples get(Split split, ThreadPool& pool) const;

 private:
  Examples candidates(Split split, ThreadPool& pool) const;

  GamePtr game_;
  DataSets data_;
  std::vector<PositionRecord> games_;
  /// Records of single positions, which the teacher labels.
  std::vector<Line> positions_;
  std::size_t skipped_ = 0;
  std::size_t seen_games_ = 0;
};

}  // namespace mctsnet
