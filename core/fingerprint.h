// What decides whether a result may be used again, and whether two results repeat one experiment.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/config/config.h"

namespace mctsnet {

/// Raise this when the same config and inputs come to give another result.
inline constexpr int kResultVersion = 2;

/// A digest of each input's contents, under the path that the config gives for it or, if the
/// config does not name it, under the file's own name.
using Inputs = std::map<std::string, std::string>;

/// The same for runs that must give the same result. It covers the resolved config, less
/// `free_keys` and the keys that only say how the work is carried out.
std::string fingerprint(const Config& config, const Inputs& inputs,
                        int result_version = kResultVersion,
                        const std::vector<std::string>& free_keys = {});

/// The dotted key of a setting that the fingerprint covers and in which the two differ, passing
/// over `free_keys` and all below them.
std::optional<std::string> differing_key(const Config& first, const Config& second,
                                         const std::vector<std::string>& free_keys = {});

/// While it lives, it is told of every file that this thread reads, so no input can be forgotten.
class InputLog {
 public:
  InputLog();
  InputLog(const InputLog&) = delete;
  InputLog& operator=(const InputLog&) = delete;
  ~InputLog();

  /// Replaces any earlier note of that file. Without a log it does nothing.
  static void note(const std::filesystem::path& file, std::string_view content);
  /// Without a log, what is read need not be digested.
  static bool is_open();

  /// Of all the files but those in `own_folder`.
  Inputs inputs(const Config& config, const std::filesystem::path& own_folder = {}) const;
  /// When a file, or the folder that it lies in, was last written.
  std::filesystem::file_time_type last_change() const;

 private:
  std::map<std::filesystem::path, std::uint64_t> files_;
  InputLog* outer_;
};

}  // namespace mctsnet
