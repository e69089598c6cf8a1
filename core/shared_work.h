// A loop that is split over the ranks as well as the threads.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/thread_pool.h"
#include "core/wire.h"

namespace mctsnet {

namespace detail {
void share_spans(ThreadPool& pool, int count, int span_size, const std::function<void(Span)>& task,
                 const std::function<void(Wire&, int)>& carry_item);
}

/// As for_each_span, for a task that changes nothing but its span of `items`. Joint: see ranks.h.
/// Each span is done by one rank, and then all have every item, so the ranks change no result.
/// After an exception they have the spans that were finished.
template <class Item>
void fill_spans(ThreadPool& pool, std::vector<Item>& items, int span_size,
                const std::function<void(Span)>& task) {
  detail::share_spans(pool, static_cast<int>(items.size()), span_size, task,
                      [&](Wire& wire, int index) { wire(items[index]); });
}

}  // namespace mctsnet
