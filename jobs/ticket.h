// One job of a sweep or a plan, with all that another process needs to run it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "jobs/command.h"

namespace mctsnet {

/// Another job that has to finish first.
struct Need {
  std::string job;
  /// If not empty, the settings that it has chosen go under this key, such as "a".
  std::string section;
  /// The keys of that section that it may not set.
  std::vector<std::string> pinned{};

  /// From its result: the best constants of `tune`, or the simulations that `accuracy` had time
  /// for.
  Json chosen_settings(const Json& result) const;

  /// One of those settings, as the command line has it.
  std::string override_of(const std::string& key, const Json& value) const;
};

struct Ticket {
  const Command* command = nullptr;
  /// Composed once, so that editing a file does not change work that is under way.
  Config config;
  /// Hydra's own settings left out, as Hydra leaves them out.
  std::vector<std::string> overrides;
  /// Each job's folder lies there, under its name.
  std::filesystem::path root;
  std::string name;
  std::vector<Need> needs;
  int number = 0;
  int threads = 1;
  /// Whether it may wait for another job's tower or baselines. On a cluster that would waste its
  /// allocation, and in a plan it would hide what a job costs.
  bool shares_work = true;
  /// Whether another process may be running the same job, and is then waited for.
  bool takes_turns = false;

  /// Throws InputError.
  static Ticket load(const std::filesystem::path& file);
  void save(const std::filesystem::path& file) const;

  std::filesystem::path folder() const { return root / name; }
  bool is_finished() const;

  /// With the settings that its needs have chosen. Throws RunError if one has not finished.
  Ticket resolved() const;

  /// Goes on from whatever the folder holds, unless that is outdated.
  void run() const;
};

/// For `--ticket`. If it is interrupted after a new checkpoint, Slurm's task may queue again.
void run_ticket_file(const std::filesystem::path& file);

}  // namespace mctsnet
