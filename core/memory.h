// How much memory this process has and may have, as Linux and glibc tell it.
#pragma once

#include <functional>

namespace mctsnet {

inline constexpr double kGigabyte = 1e9;

/// The machine's memory, or the control group's limit if that is less.
double available_bytes();

/// Allocated and not yet freed, by any thread.
double allocated_bytes();

/// How far `work` raises the resident set at its peak. Throws RunError if the system does not say.
double peak_bytes_of(const std::function<void()>& work);

}  // namespace mctsnet
