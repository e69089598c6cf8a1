// One job of a sweep, with all that another process needs to run it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/command.h"

namespace mctsnet::cli {

struct Ticket {
  const Command* command = nullptr;
  /// Composed once, so that editing a file does not change a sweep that is under way.
  Config config;
  /// Hydra's own settings left out, as Hydra leaves them out.
  std::vector<std::string> overrides;
  std::filesystem::path sweep_folder;
  std::filesystem::path subfolder;
  int number = 0;
  int threads = 1;
  /// Whether it may wait for another job's tower, which on a cluster would waste its allocation.
  bool shares_towers = true;

  /// Throws InputError.
  static Ticket load(const std::filesystem::path& file);
  void save(const std::filesystem::path& file) const;

  std::filesystem::path folder() const { return sweep_folder / subfolder; }
  bool is_finished() const;

  /// Goes on from whatever the folder holds.
  void run() const;
};

}  // namespace mctsnet::cli
