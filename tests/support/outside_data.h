#pragma once

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <optional>

namespace mctsnet {

/// The folder of other people's test data. Without one, prints the line that CTest takes for a
/// skip, and the test should return.
inline std::optional<std::filesystem::path> outside_data() {
  const char* const folder = std::getenv("MCTSNET_OUTSIDE_DATA");
  if (folder != nullptr && *folder != '\0') return folder;
  std::puts("SKIPPED: MCTSNET_OUTSIDE_DATA does not name the folder of outside data");
  return std::nullopt;
}

}  // namespace mctsnet
