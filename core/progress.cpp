#include "core/progress.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

#include <fmt/format.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

namespace mctsnet {

namespace {

bool may_redraw = true;

}  // namespace

void show_progress_as_log_lines() { may_redraw = false; }

std::string format_duration(double seconds) {
  const auto whole = std::llround(seconds);
  if (whole < 60) return fmt::format("{}s", whole);
  if (whole < 3600) return fmt::format("{}m{:02}s", whole / 60, whole % 60);
  return fmt::format("{}h{:02}m", whole / 3600, whole % 3600 / 60);
}

Progress::Progress(std::string title, std::int64_t total, std::int64_t done)
    : title_(std::move(title)),
      total_(total),
      done_(done),
      done_at_start_(done),
      on_terminal_(may_redraw && isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (on_terminal_ && shown_at_ > 0) std::fputs("\x1b[K", stderr);
}

void Progress::advance(std::int64_t units) {
  const std::lock_guard lock(mutex_);
  done_ = std::min(total_, done_ + units);
  const double now = watch_.seconds();
  if (now - shown_at_ < (on_terminal_ ? 0.5 : 10.0) || done_ == done_at_start_) return;
  shown_at_ = now;

  const double left = now * (total_ - done_) / (done_ - done_at_start_);
  const std::string line = fmt::format("{}: {}/{} ({}%), {} left", title_, done_, total_,
                                       100 * done_ / total_, format_duration(left));
  if (on_terminal_) {
    // The cursor goes back to the margin, so that the next line of any kind replaces this one.
    std::fprintf(stderr, "%s\x1b[K\r", line.c_str());
  } else {
    spdlog::info("{}", line);
  }
}

}  // namespace mctsnet
