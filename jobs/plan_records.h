// Which of an archive's records are results of a plan as it is now.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/config/config.h"
#include "jobs/archive.h"

namespace mctsnet {

/// Where a plan's words find their files.
struct PlanPlaces {
  std::vector<std::filesystem::path> config_path;
  /// That of the command line, from which relative paths start.
  std::filesystem::path working_folder;
  /// What `outside/` stands for. Empty without outside data.
  std::filesystem::path outside;
};

class PlanRecords {
 public:
  /// The plan and the archive must outlive it. With no `places`, records are shown as they were
  /// made: those from other configs or data count too.
  PlanRecords(const Plan& plan, const Archive& archive, std::optional<PlanPlaces> places)
      : plan_(plan), archive_(archive), places_(std::move(places)) {}

  /// Its record, if that has the commands and the fingerprint that the job has now. Otherwise null.
  const Json* current(const PlannedJob& job) const;

  /// With its tuned constants. Empty if they are not known yet.
  std::optional<Words> command_of(const PlannedJob& job) const;

  /// The `command`, `lineage` and `fingerprint` of its record. Its tuners must have theirs.
  Json identity_of(const PlannedJob& job) const;

  /// The file outside the plan's own folders that `path` names, or empty if it names none.
  std::filesystem::path outer_file(const PlannedJob& job, const std::string& path) const;

 private:
  /// Changes whenever its command does, or that of a model that it depends on.
  std::string commands_digest(const PlannedJob& job) const;
  /// With the fingerprints of those jobs in place of its models, which need not be at hand.
  std::string fingerprint_of(const PlannedJob& job) const;

  const Plan& plan_;
  const Archive& archive_;
  std::optional<PlanPlaces> places_;
  /// Each is dear to work out, and is asked for many times.
  mutable std::map<std::string, std::string> digests_;
};

/// The overrides by which a job gets what `tuner` has chosen in its `result`.
Words overrides_of(const Need& tuner, const Json& result);

}  // namespace mctsnet
