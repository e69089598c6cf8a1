#include "core/ranks.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include <sched.h>
#include <unistd.h>

#include "core/error.h"
#include "core/mpi.h"
#include "core/thread_pool.h"

namespace mctsnet {
namespace {

enum Notice : std::uint8_t { kMeeting, kGathering, kSumming, kBadInput, kFailure, kInterruption };

/// What launchers set: Open MPI's and those that speak PMI give the size, and PMIx only the rank.
constexpr std::array kLauncherSizes{"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"};
constexpr const char* kLauncherRank = "PMIX_RANK";
constexpr const char* kSlurmTasks = "SLURM_STEP_NUM_TASKS";

detail::mpi::Seat own_seat;
bool has_joined = false;
/// False for a process alone, after parting, and inside `on_first_rank`.
bool is_in_company = false;

std::vector<std::string> exchange(Notice notice, std::string_view own) {
  if (!is_in_company) return {std::string(own)};
  std::vector<detail::mpi::Message> messages = detail::mpi::all_gather(notice, own, own_seat.count);
  is_in_company =
      std::ranges::all_of(messages, [&](const auto& other) { return other.kind == notice; });
  std::vector<std::string> all;
  for (auto& [kind, bytes] : messages) {
    if (kind == kBadInput) throw InputError("rank {}: {}", all.size(), bytes);
    if (kind == kFailure) throw RunError("rank {}: {}", all.size(), bytes);
    if (kind == kInterruption) throw Interrupted();
    all.push_back(std::move(bytes));
  }
  if (!is_in_company)
    throw RunError("the ranks are out of step: do all see the same files and config?");
  return all;
}

int count_in(const char* variable) {
  const char* const text = std::getenv(variable);
  return text == nullptr ? 0 : static_cast<int>(std::strtol(text, nullptr, 10));
}

/// Open MPI binds each of one or two ranks to a single core, for programs that have no threads. So
/// a rank that has less than its share of the launcher's cores gets them all.
void loosen_binding() {
  const int neighbours = count_in("OMPI_COMM_WORLD_LOCAL_SIZE");
  cpu_set_t launchers;
  if (neighbours > 0 && sched_getaffinity(getppid(), sizeof launchers, &launchers) == 0 &&
      available_cores() < CPU_COUNT(&launchers) / neighbours)
    sched_setaffinity(0, sizeof launchers, &launchers);
}

/// Without a PMI plugin, srun starts copies that know nothing of one another. A shell that it gives
/// a terminal is one process, however many tasks were asked for.
void refuse_copies() {
  const int tasks = count_in(kSlurmTasks);
  if (tasks <= 1 || std::getenv("SLURM_PTY_PORT") != nullptr) return;
  throw InputError(
      "srun has started {} tasks that MPI does not join, and each would do all of the work; use "
      "`srun --mpi=pmix` or mpirun or, if they are meant to differ, unset {}",
      tasks, kSlurmTasks);
}

}  // namespace

Ranks::Ranks() {
  loosen_binding();
  int launched = 0;  // Stays so if only MPI can tell.
  for (const char* name : kLauncherSizes) launched = std::max(launched, count_in(name));
  if (launched == 0 && std::getenv(kLauncherRank) == nullptr) {
    refuse_copies();
    return;
  }
  if (launched == 1) return;
  own_seat = detail::mpi::start();
  if (launched == 0 && own_seat.count == 1) launched = count_in(kSlurmTasks);
  if (launched > 0 && own_seat.count != launched) {
    detail::mpi::finish();
    throw InputError(
        "started as one of {} ranks but sees {}: this launcher is of another MPI than the build",
        launched, own_seat.count);
  }
  has_joined = true;
  is_in_company = own_seat.count > 1;
  // Or an engine that this process starts would take itself for a rank.
  for (const char* name : kLauncherSizes) unsetenv(name);
  unsetenv(kLauncherRank);
  unsetenv(kSlurmTasks);
}

Ranks::~Ranks() {
  is_in_company = false;
  if (std::exchange(has_joined, false)) detail::mpi::finish();
}

int own_rank() { return own_seat.rank; }
int rank_count() { return own_seat.count; }
int local_rank() { return own_seat.local_rank; }
int local_rank_count() { return own_seat.local_count; }

int cores_of_rank() {
  const auto share = static_cast<int>(std::thread::hardware_concurrency()) / local_rank_count();
  return std::clamp(share, 1, available_cores());
}

void meet_ranks() { exchange(kMeeting, {}); }

std::vector<std::string> gather_from_ranks(std::string_view own) {
  check(is_in_company || rank_count() == 1, "ranks that share work have not parted");
  return exchange(kGathering, own);
}

std::string from_first_rank(std::string_view own) {
  return gather_from_ranks(own_rank() == 0 ? own : "").front();
}

bool on_any_rank(bool holds) {
  return std::ranges::count(gather_from_ranks(holds ? "yes" : ""), "yes") > 0;
}

void sum_over_ranks(std::span<float> values) {
  if (rank_count() == 1) return;
  check(is_in_company, "ranks that share work have not parted");
  exchange(kSumming, {});
  detail::mpi::all_reduce_sum(values);
}

void on_first_rank(const std::function<void()>& work) {
  if (!is_in_company) {
    if (own_rank() == 0) work();
    return;
  }
  meet_ranks();
  is_in_company = false;
  try {
    if (own_rank() == 0) work();
  } catch (...) {
    is_in_company = true;
    part_from_ranks();
    throw;
  }
  is_in_company = true;
  meet_ranks();
}

void part_from_ranks() {
  if (!std::exchange(is_in_company, false)) return;
  const auto announce = [](Notice notice, std::string_view message) {
    detail::mpi::all_gather(notice, message, own_seat.count);
  };
  try {
    throw;
  } catch (const Interrupted&) {
    announce(kInterruption, {});
  } catch (const InputError& error) {
    announce(kBadInput, error.what());
  } catch (const std::exception& error) {
    announce(kFailure, error.what());
  }
}

}  // namespace mctsnet
