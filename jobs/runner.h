// Runs jobs that may need one another, here or on Slurm. A job whose folder already holds the
// result of its fingerprint is not run again.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "jobs/job.h"
#include "jobs/slurm.h"
#include "jobs/ticket.h"

namespace mctsnet {

struct QueuedJob : Ticket {
  /// If it is timed, no other job runs beside it on this machine.
  bool runs_alone = false;
  /// Whether its folder has today's result.
  bool is_done = false;
  std::optional<std::string> failure;
};

class Runner {
 public:
  /// Without a launcher, jobs run on this machine.
  explicit Runner(std::optional<SlurmLauncher> launcher) : launcher_(std::move(launcher)) {}

  /// Its needs must have been added. If it has none, its config and inputs are checked now.
  void add(QueuedJob job);
  const std::vector<QueuedJob>& jobs() const { return jobs_; }

  /// Whether the job's folder has today's result, given that its needs have theirs.
  bool has_result(const Ticket& job) const;

  /// `on_done` is told of each job that has its result in `root`, after those that it needs. On
  /// this machine they share `cores`, or else as many as their configs ask for. Returns the number
  /// of Slurm's last array, if any was submitted.
  std::optional<std::string> run(const std::filesystem::path& root, std::optional<int> cores = {},
                                 const std::function<void(const QueuedJob&)>& on_done = {});

 private:
  using Waves = std::vector<std::vector<int>>;

  PreparedJob prepared(const Ticket& job) const;
  /// Marks the jobs that are done. Of the rest, each wave needs only those before it.
  Waves survey(const std::function<void(const QueuedJob&)>& on_done);
  void launch(const Waves& waves, std::optional<int> cores,
              const std::function<void(const QueuedJob&)>& on_done);

  std::optional<SlurmLauncher> launcher_;
  std::vector<QueuedJob> jobs_;
  std::map<std::string, int> numbers_;
};

}  // namespace mctsnet
