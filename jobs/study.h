// Carries out a plan: runs the jobs that its tables need, keeps their records, and tabulates them.
#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "jobs/plan_records.h"
#include "jobs/plan_selection.h"
#include "jobs/runner.h"

namespace mctsnet {

enum class StoredUse { kIgnore, kReuse, kOnly };

/// Its paths are absolute.
struct StudyRequest {
  std::filesystem::path plan;
  PlanOptions options;
  /// One table, or "all".
  std::string table;
  StoredUse stored = StoredUse::kIgnore;
  /// If not empty, only the job of this name, or else those that begin so, and what they need.
  std::string only;
  /// Gets the tables, the records and the models.
  std::filesystem::path output;
  /// Jobs run there, and go on from what is there.
  std::filesystem::path work;
  PlanPlaces places;
  std::string device;
};

class StudyRun {
 public:
  /// Throws InputError if it would replace what it must not.
  explicit StudyRun(StudyRequest request);
  StudyRun(const StudyRun&) = delete;
  StudyRun& operator=(const StudyRun&) = delete;

  /// Those that have no result in `work` yet, in the plan's order. Throws InputError if a job's
  /// overrides do not fit its command.
  PlannedJobs unfinished(const Runner& runner) const;

  /// Returns what Runner::run does.
  std::optional<std::string> run_jobs(Runner& runner, int cores);

  /// Each table that has a record, by name, with its `rows` and `text`.
  std::vector<std::pair<std::string, Json>> write_tables() const;

 private:
  /// Those and all that they need, less what is stored.
  PlannedJobs unstored(PlannedJobs wanted) const;
  bool is_due(const std::string& name) const;
  void protect_fuller_records() const;
  QueuedJob queued(const PlannedJob& job) const;
  void bring_models(const PlannedJob& job) const;
  void store(const PlannedJob& job);
  void give_models_their_constants() const;

  StudyRequest request_;
  Plan plan_;
  Archive archive_;
  PlanRecords records_;
  std::vector<PlannedTable> tables_;
  PlannedJobs due_;
};

}  // namespace mctsnet
