// Runs sorted by command and grouped by config.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "report/aggregate.h"
#include "report/stored_run.h"

namespace mctsnet::detail {

/// One row of a result, over all the runs of a group.
struct MeanRow {
  ResultRow result;
  int seeds = 0;
  /// What each figure is the mean of.
  std::map<std::string, Samples> samples;
};

/// Runs that repeat one experiment: their fingerprints differ only by the seed.
struct RunGroup {
  Fields settings;
  std::vector<const StoredRun*> runs;
  std::vector<MeanRow> rows;
};

/// The runs of one command. Points into the runs that it was made from.
struct Study {
  std::string command;
  std::vector<RunGroup> groups;
  /// Every config key and input that differs between groups.
  std::vector<std::string> differing_keys;
  /// Those that do not merely follow from another. They still tell any two groups apart.
  std::vector<std::string> keys;
  /// Notes that every row had, and that are said once instead.
  Fields common_notes;
};

/// Commands and groups come in the order of their first runs.
std::vector<Study> studies_of(const std::vector<StoredRun>& runs);

/// "agent.name=uct, agent.simulations=25": those of `keys` that the group has.
std::string label_of(const RunGroup& group, const std::vector<std::string>& keys);

}  // namespace mctsnet::detail
