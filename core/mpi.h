// The few calls of MPI that ranks.h is built on. A build without MPI has only `start`, which fails.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mctsnet::detail::mpi {

struct Seat {
  int rank = 0;
  int count = 1;
  /// Among the ranks on the same machine.
  int local_rank = 0;
  int local_count = 1;
};

struct Message {
  std::int64_t kind = 0;
  std::string bytes;
};

/// Throws InputError in a build without MPI.
Seat start();
void finish();

/// Every rank's message, in order.
std::vector<Message> all_gather(std::int64_t kind, std::string_view bytes, int count);
void all_reduce_sum(std::span<float> values);

}  // namespace mctsnet::detail::mpi
