// KataGo as the teacher of Go. Its labels are dear, so each is kept on disk as it comes.
#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <unordered_map>

#include "core/progress.h"
#include "core/thread_pool.h"
#include "data/katago_process.h"

namespace mctsnet {

class KataGo {
 public:
  /// Starts nothing yet. Throws InputError if the model cannot be read.
  KataGo(GamePtr game, KataGoSettings settings, const std::filesystem::path& cache);

  /// Tells its labels from those of another network or budget.
  const std::string& identity() const { return identity_; }
  int visits() const { return settings_.visits; }

  /// With an engine for each thread, and only for what was never labelled. Joint: see ranks.h.
  std::vector<Label> label(std::span<const Line> lines, ThreadPool& pool,
                           Progress* progress = nullptr);

 private:
  void label_round(std::span<const Line> lines, ThreadPool& pool, Progress* progress);
  std::unique_ptr<detail::KataGoProcess> take_engine();
  void read_kept();
  /// Those that are not empty.
  void keep(const std::vector<const Line*>& lines, const std::vector<Label>& labels);

  GamePtr game_;
  KataGoSettings settings_;
  std::string identity_;
  std::filesystem::path folder_;
  bool has_read_ = false;
  /// By a hash of the whole state: the policy, and then Black's value.
  std::unordered_map<std::uint64_t, std::vector<float>> known_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<detail::KataGoProcess>> idle_;
};

}  // namespace mctsnet
