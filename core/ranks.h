// The processes of one job under `mpirun`. All run the same code on the same config, take a share
// of each long loop (shared_work.h), and pass one another the results. Only the first writes files.
//
// A call marked "joint" has to be made by all ranks in the same order, on the main thread. If
// another rank has failed meanwhile, it throws that rank's error, so no rank waits for ever and the
// first can report it. In a process that runs alone, all of this costs nothing.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mctsnet {

/// While it lives, the process is a rank, if an MPI launcher started it with others.
class Ranks {
 public:
  /// Throws InputError if it cannot join them.
  Ranks();
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;
  ~Ranks();
};

/// From 0.
int own_rank();
int rank_count();
/// Among the ranks on this machine.
int local_rank();
int local_rank_count();
/// The cores that it may run on, but no more than its share of the machine's.
int cores_of_rank();

/// Joint. Returns once all have arrived.
void meet_ranks();

/// Joint. What each rank passed, in their order.
std::vector<std::string> gather_from_ranks(std::string_view own);

/// Joint. What the first rank passed.
std::string from_first_rank(std::string_view own);

/// Joint.
bool on_any_rank(bool holds);

/// Joint. Leaves the sums in every rank's `values`.
void sum_over_ranks(std::span<float> values);

/// Joint. The first rank does `work` as if it were alone, and the others wait, so that all of them
/// see a file either before the work or after it.
void on_first_rank(const std::function<void()>& work);

/// Called while an exception is handled, it passes that to the other ranks. From then on each is
/// alone, and the first can still write what is to be kept.
void part_from_ranks();

}  // namespace mctsnet
