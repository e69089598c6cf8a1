// `resume=DIR`: the folder's own config, changed only in how the run goes on.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/config/compose.h"

namespace mctsnet::cli {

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

/// The dotted key of a setting in which the two differ, passing over `free_keys` and all below
/// them, and over those that change no result.
std::optional<std::string> differing_key(const Config& first, const Config& second,
                                         std::vector<std::string> free_keys = {});

/// The dotted keys that only `later` has.
std::vector<std::string> added_keys(const Config& earlier, const Config& later);

}  // namespace mctsnet::cli
