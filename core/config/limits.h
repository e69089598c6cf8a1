// Bounds far above real use, so that a runaway config is refused before it fills the memory.
#pragma once

#include <cstddef>
#include <string_view>

#include "core/config/node.h"

namespace mctsnet::detail {

inline constexpr std::size_t kMaxFileBytes = 1 << 20;
inline constexpr std::size_t kMaxFiles = 1000;
inline constexpr std::size_t kMaxDepth = 64;
inline constexpr std::size_t kMaxKeysInMap = 10'000;
inline constexpr std::size_t kMaxValues = 200'000;
inline constexpr std::size_t kMaxTextBytes = 16 << 20;
inline constexpr std::size_t kMaxInterpolationDepth = 256;
inline constexpr std::size_t kMaxJobs = 10'000;

/// Throws InputError, starting with `where`, if `depth` is beyond the limit.
void check_depth(std::size_t depth, std::string_view where);

/// Counts what aliases, includes and interpolations produce: each can double a config per line.
class Budget {
 public:
  /// Pays for a copy of `node` that is to stand `depth` levels below the root.
  void spend(const ConfigNode& node, std::size_t depth, std::string_view where);

 private:
  std::size_t values_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace mctsnet::detail
