#include "core/interrupt.h"

#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>

#include <unistd.h>

#include "core/error.h"

namespace mctsnet {
namespace {

constexpr std::int64_t kNever = -1;
std::atomic<std::int64_t> requested_at_ms = kNever;
std::atomic<int> deferrals = 0;

// A terminal, a parent and `timeout` may each pass on the same request, so a quick repeat is no
// sign of impatience.
extern "C" void request_stop(int /*signal*/) {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  const std::int64_t now_ms = (now.tv_sec * 1000) + (now.tv_nsec / 1'000'000);
  std::int64_t first_ms = kNever;
  if (!requested_at_ms.compare_exchange_strong(first_ms, now_ms) && now_ms - first_ms >= 1000) {
    _exit(130);
  }
}

}  // namespace

void catch_interrupts() {
  std::signal(SIGINT, request_stop);
  std::signal(SIGTERM, request_stop);
}

void set_interrupt_requested(bool requested) { requested_at_ms = requested ? 0 : kNever; }

bool interrupt_requested() { return requested_at_ms.load(std::memory_order_relaxed) != kNever; }

void stop_if_interrupted() {
  if (interrupt_requested() && deferrals == 0) throw Interrupted();
}

InterruptsDeferred::InterruptsDeferred() { ++deferrals; }
InterruptsDeferred::~InterruptsDeferred() { --deferrals; }

}  // namespace mctsnet
