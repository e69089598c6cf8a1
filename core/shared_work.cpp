#include "core/shared_work.h"

#include <exception>
#include <mutex>

#include <spdlog/spdlog.h>

#include "core/ranks.h"

namespace mctsnet::detail {

void share_spans(ThreadPool& pool, int count, int span_size, const std::function<void(Span)>& task,
                 const std::function<void(Wire&, int)>& carry_item) {
  if (rank_count() == 1) return for_each_span(pool, count, span_size, task);
  const auto carry_span = [&](Wire& wire, Span span) {
    wire(span);
    for (int index = span.begin; index < span.end; ++index) carry_item(wire, index);
  };

  // Elsewhere the first rank speaks for all, but here each has warnings of its own.
  const spdlog::level::level_enum level = spdlog::get_level();
  spdlog::set_level(std::min(level, spdlog::level::warn));
  Wire own;
  std::mutex writing;
  std::exception_ptr failure;
  try {
    for_each_span(pool, count, span_size, [&](Span span) {
      if (span.begin / span_size % rank_count() != own_rank()) return;
      task(span);
      const std::lock_guard lock(writing);
      carry_span(own, span);
    });
  } catch (...) {
    failure = std::current_exception();
  }
  spdlog::set_level(level);

  for (std::string& bytes : gather_from_ranks(own.bytes())) {
    for (Wire wire(std::move(bytes)); wire.has_more();) carry_span(wire, {});
  }
  try {
    if (failure) std::rethrow_exception(failure);
  } catch (...) {
    part_from_ranks();
    throw;
  }
  meet_ranks();  // Throws if another's spans are missing.
}

}  // namespace mctsnet::detail
