// Builds a config from files and overrides as Hydra 1.3 does; docs/config.md has the syntax.
// The stages: choose the groups' options, merge their files, edit values, interpolate.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/config/config.h"

namespace mctsnet {

struct ConfigRequest {
  /// The first folder that has a file wins.
  std::vector<std::filesystem::path> search_path{};
  /// The primary config, with or without its extension.
  std::string name{};
  std::vector<std::string> overrides{};
  /// The value of ${hydra:job.num}.
  int job_number = 0;
};

struct ComposedConfig {
  /// Resolved, and without the `hydra` node. A value that an interpolation used counts as read.
  Config job;
  /// Resolved: run.dir, sweep.dir, sweep.subdir, and facts under job and runtime.
  Config hydra;
  bool run_dir_is_default;
  bool sweep_dir_is_default;
};

/// Throws InputError, also if an override is a sweep. A "???" is left for its reader to report.
ComposedConfig compose(const ConfigRequest& request);

/// The YAML of `--cfg job`, or of its part under the dotted key `package`.
std::string show_config(const ConfigRequest& request, bool resolve, std::string_view package = {});

/// YAML from which Config::from_yaml and compose read the same values with the same types.
std::string to_yaml(const Config& config);

/// Every group with its options, both sorted.
std::vector<std::pair<std::string, std::vector<std::string>>> list_groups(
    const std::vector<std::filesystem::path>& search_path);

}  // namespace mctsnet
