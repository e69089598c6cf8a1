// Ctrl-C and SIGTERM as a request that long work looks at between its steps.
#pragma once

namespace mctsnet {

/// From now on the first SIGINT or SIGTERM asks work to stop. A second one, a second or more
/// later, ends the process at once.
void catch_interrupts();

/// For a host that takes the signals itself, and goes on after the work has stopped.
void set_interrupt_requested(bool requested);

bool interrupt_requested();

/// Throws Interrupted if a stop was asked for.
void stop_if_interrupted();

/// While one lives, `stop_if_interrupted` does nothing, on any thread.
class InterruptsDeferred {
 public:
  InterruptsDeferred();
  InterruptsDeferred(const InterruptsDeferred&) = delete;
  InterruptsDeferred& operator=(const InterruptsDeferred&) = delete;
  ~InterruptsDeferred();
};

}  // namespace mctsnet
