// `resume=DIR`: the folder's own config, changed only in how the run goes on.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/config/compose.h"

namespace mctsnet {

struct Resumption {
  std::filesystem::path folder;
  /// The saved config, with the overrides that the run did not already have.
  ConfigRequest request;
  /// The run's overrides, old and new.
  std::vector<std::string> overrides;
};

/// Empty if the request resumes nothing. Throws InputError, with the folder untouched, if it holds
/// no run of `command` or the overrides would make it another run.
std::optional<Resumption> find_resumption(std::string_view command, const ConfigRequest& request);

}  // namespace mctsnet
