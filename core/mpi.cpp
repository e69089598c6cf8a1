#include "core/mpi.h"

#include <array>
#include <limits>

#ifdef MCTSNET_HAS_MPI
#include <mpi.h>
#endif

#include "core/error.h"

namespace mctsnet::detail::mpi {

#ifdef MCTSNET_HAS_MPI

namespace {

int message_size(std::int64_t size) {
  if (size > std::numeric_limits<int>::max()) {
    throw RunError("a message between ranks has {} items, more than MPI can count", size);
  }
  return static_cast<int>(size);
}

}  // namespace

// No call's status is looked at: by default MPI ends the whole job on any error.
Seat start() {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  Seat seat;
  MPI_Comm_rank(MPI_COMM_WORLD, &seat.rank);
  MPI_Comm_size(MPI_COMM_WORLD, &seat.count);
  MPI_Comm machine{};
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_rank(machine, &seat.local_rank);
  MPI_Comm_size(machine, &seat.local_count);
  MPI_Comm_free(&machine);
  return seat;
}

void finish() { MPI_Finalize(); }

std::vector<Message> all_gather(std::int64_t kind, std::string_view bytes, int count) {
  using Header = std::array<std::int64_t, 2>;
  const Header own{kind, std::ssize(bytes)};
  std::vector<Header> headers(count);
  MPI_Allgather(own.data(), sizeof own, MPI_BYTE, headers.data(), sizeof own, MPI_BYTE,
                MPI_COMM_WORLD);

  std::vector<int> sizes;
  std::vector<int> offsets;
  int total = 0;
  for (const auto& [its_kind, size] : headers) {
    sizes.push_back(message_size(size));
    offsets.push_back(total);
    total = message_size(total + size);
  }
  std::string all(total, '\0');
  if (total > 0) {
    MPI_Allgatherv(bytes.data(), message_size(own[1]), MPI_BYTE, all.data(), sizes.data(),
                   offsets.data(), MPI_BYTE, MPI_COMM_WORLD);
  }
  std::vector<Message> messages(count);
  for (int rank = 0; rank < count; ++rank) {
    messages[rank] = {headers[rank][0], all.substr(offsets[rank], sizes[rank])};
  }
  return messages;
}

void all_reduce_sum(std::span<float> values) {
  MPI_Allreduce(MPI_IN_PLACE, values.data(), message_size(std::ssize(values)), MPI_FLOAT, MPI_SUM,
                MPI_COMM_WORLD);
}

#else

Seat start() {
  throw InputError(
      "started as one of several ranks, but this build has no MPI; see docs/scaling.md");
}

void finish() {}

std::vector<Message> all_gather(std::int64_t kind, std::string_view bytes, int /*count*/) {
  return {{kind, std::string(bytes)}};
}

void all_reduce_sum(std::span<float> /*values*/) {}

#endif

}  // namespace mctsnet::detail::mpi
