// What a solver remembers of the positions that it has searched.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "games/solver.h"

namespace mctsnet {

/// Holds whole keys, so it may forget but is never wrong. It starts small, to be cheap to make and
/// to stay in cache on easy positions, and doubles while one question keeps filling it.
/// A `Key` has `==` and `hash()`.
template <class Key, class Value>
class TranspositionTable {
 public:
  explicit TranspositionTable(const SolverLimits& limits)
      : most_bytes_(std::min(limits.bytes(), kMostUsefulBytes)), slots_(kLeastSlots) {}

  void start_question() { stores_ = 0; }

  std::optional<Value> find(const Key& key) const {
    const Slot& slot = slots_[index(key)];
    return slot.key == key ? slot.value : std::nullopt;
  }

  void store(const Key& key, const Value& value) {
    // While it grows, the old table and the new are both there.
    if (++stores_ > slots_.size() / 2 && 3 * bytes() <= most_bytes_) grow();
    slots_[index(key)] = {key, value};
  }

  std::size_t bytes() const { return slots_.size() * sizeof(Slot); }

 private:
  struct Slot {
    Key key;
    std::optional<Value> value;
  };

  static constexpr std::size_t kLeastSlots = 1024;
  static constexpr std::size_t kMostUsefulBytes = std::size_t{1} << 30;

  std::size_t index(const Key& key) const { return key.hash() & (slots_.size() - 1); }

  void grow() {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.value) slots_[index(slot.key)] = slot;
    }
  }

  std::size_t most_bytes_;
  std::vector<Slot> slots_;
  std::size_t stores_ = 0;
};

}  // namespace mctsnet
