// Long work: its threads, how it is stopped, and how its time is written.
#include <atomic>
#include <csignal>
#include <latch>
#include <limits>
#include <mutex>
#include <set>
#include <utility>
#include <vector>

#include <sys/wait.h>
#include <unistd.h>

#include "core/interrupt.h"
#include "core/progress.h"
#include "core/thread_pool.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"

namespace mctsnet {
namespace {

using Cuts = std::set<std::pair<int, int>>;

Cuts cuts_of(ThreadPool& pool, int count, int span_size) {
  std::mutex mutex;
  Cuts cuts;
  for_each_span(pool, count, span_size, [&](Span span) {
    const std::lock_guard lock(mutex);
    cuts.emplace(span.begin, span.end);
  });
  return cuts;
}

/// Sends itself `signal` twice during the third of ten spans. Gives the spans that ran, or 0.
int spans_run_until(int signal) {
  catch_interrupts();
  ThreadPool pool(1);
  int spans = 0;
  try {
    for_each_span(pool, 10, 1, [&](Span) {
      if (++spans != 3) return;
      std::raise(signal);
      std::raise(signal);
    });
  } catch (const Interrupted&) {
    return spans;
  }
  return 0;
}

TEST_CASE("a pool runs each task once") {
  ThreadPool pool(GENERATE(1, 2, 5));
  for (const int count : {0, 1, 3, 1000}) {
    std::vector<int> runs(count);
    pool.for_each(count, [&](int index) { ++runs.at(index); });
    CHECK(runs == std::vector<int>(count, 1));
  }
}

TEST_CASE("a pool runs every job on the same threads and all at once") {
  constexpr int kThreads = 3;
  ThreadPool pool(kThreads);
  CHECK(pool.threads() == kThreads);
  std::atomic<int> threads_seen = 0;
  for (int job = 0; job < 5; ++job) {
    std::latch all_started(kThreads);
    pool.for_each(kThreads, [&](int) {
      thread_local bool seen = false;  // A thread's id would not do: a new thread may inherit it.
      if (!std::exchange(seen, true)) ++threads_seen;
      all_started.arrive_and_wait();
    });
  }
  CHECK(threads_seen.load() == kThreads);
}

TEST_CASE("the failure of the lowest task reaches the caller and the pool goes on") {
  constexpr int kThreads = 4;
  ThreadPool pool(kThreads);
  std::latch all_started(kThreads);
  std::atomic<int> started = 0;
  const auto fail = [&](int index) {
    if (++started <= kThreads) all_started.arrive_and_wait();
    throw RunError("task {}", index);
  };
  CHECK(failure_of<RunError>([&] { pool.for_each(100, fail); }) == "task 0");
  CHECK(started.load() == kThreads);
  CHECK(cuts_of(pool, 10, 1).size() == 10);
}

TEST_CASE("a pool refuses what would hang it") {
  CHECK_THROWS_WITH(ThreadPool(0), contains("has a thread"));
  ThreadPool pool(2);
  CHECK_THROWS_WITH(pool.for_each(2, [&](int) { pool.for_each(1, [](int) {}); }),
                    contains("one job at a time"));
  CHECK_THROWS_WITH(cuts_of(pool, 5, 0), contains("a span holds something"));
}

TEST_CASE("spans are cut alike for any thread count") {
  constexpr int kMost = std::numeric_limits<int>::max();
  ThreadPool pool(GENERATE(1, 3));
  CHECK(cuts_of(pool, 10, 4) == Cuts{{0, 4}, {4, 8}, {8, 10}});
  CHECK(cuts_of(pool, 8, 4) == Cuts{{0, 4}, {4, 8}});
  CHECK(cuts_of(pool, 10, kMost) == Cuts{{0, 10}});
  CHECK(cuts_of(pool, kMost, kMost - 1) == Cuts{{0, kMost - 1}, {kMost - 1, kMost}});
  CHECK(cuts_of(pool, 0, 4).empty());
}

TEST_CASE("an interrupt stops work between spans even if it arrives twice") {
  const int signal = GENERATE(SIGINT, SIGTERM);
  // In a child, since a request to stop cannot be taken back.
  const pid_t child = fork();
  if (child == 0) _exit(spans_run_until(signal));
  REQUIRE(child > 0);
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  REQUIRE(WIFEXITED(status));
  CHECK(WEXITSTATUS(status) == 3);
}

TEST_CASE("a duration is written in its two largest units") {
  CHECK(format_duration(0) == "0s");
  CHECK(format_duration(42.4) == "42s");
  CHECK(format_duration(59.6) == "1m00s");
  CHECK(format_duration(187) == "3m07s");
  CHECK(format_duration(3900) == "1h05m");
}

}  // namespace
}  // namespace mctsnet
