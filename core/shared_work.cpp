#include "core/shared_work.h"

#include <exception>
#include <mutex>
#include <set>

#include <spdlog/spdlog.h>

#include "core/ranks.h"
#include "core/stopwatch.h"

namespace mctsnet::detail {
namespace {

/// The ranks meet about this often, so that one's failure does not wait for all the others' work.
constexpr double kSecondsBetweenMeetings = 5;

}  // namespace

void share_spans(ThreadPool& pool, int count, int span_size, const std::function<void(Span)>& task,
                 const std::function<void(Wire&, int)>& carry_item) {
  if (rank_count() == 1) return for_each_span(pool, count, span_size, task);
  std::set<int> finished;  // By where they begin.
  const auto carry_span = [&](Wire& wire, Span span) {
    wire(span);
    for (int index = span.begin; index < span.end; ++index) carry_item(wire, index);
    return span.begin;
  };

  while (std::ssize(finished) * span_size < count) {
    // Elsewhere the first rank speaks for all, but here each has warnings of its own.
    const spdlog::level::level_enum level = spdlog::get_level();
    spdlog::set_level(std::min(level, spdlog::level::warn));
    Wire own;
    std::mutex writing;
    std::exception_ptr failure;
    try {
      const Stopwatch watch;
      for_each_span(pool, count, span_size, [&](Span span) {
        const bool is_own = span.begin / span_size % rank_count() == own_rank();
        if (!is_own || finished.contains(span.begin) || watch.seconds() > kSecondsBetweenMeetings)
          return;
        task(span);
        const std::lock_guard lock(writing);
        carry_span(own, span);
      });
    } catch (...) {
      failure = std::current_exception();
    }
    spdlog::set_level(level);

    for (std::string& bytes : gather_from_ranks(own.bytes())) {
      for (Wire wire(std::move(bytes)); wire.has_more();) finished.insert(carry_span(wire, {}));
    }
    try {
      if (failure) std::rethrow_exception(failure);
    } catch (...) {
      part_from_ranks();
      throw;
    }
    meet_ranks();  // Throws if another has failed.
  }
}

}  // namespace mctsnet::detail
