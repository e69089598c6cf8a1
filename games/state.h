// Positions as plain bytes, which only their Game can read.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/error.h"

namespace mctsnet {

using State = std::vector<std::byte>;
using StateView = std::span<const std::byte>;
using StateRef = std::span<std::byte>;

/// States of one game, end to end in one buffer. Adding one invalidates views of the others.
class States {
 public:
  States() = default;

  int size() const { return count_; }
  bool empty() const { return count_ == 0; }

  StateView operator[](int index) const { return {bytes_.data() + (index * stride_), stride_}; }
  StateRef operator[](int index) { return {bytes_.data() + (index * stride_), stride_}; }

  /// `state` must not be one of these.
  void push_back(StateView state) {
    check(empty() || state.size() == stride_, "states in a batch are of one game");
    stride_ = state.size();
    bytes_.insert(bytes_.end(), state.begin(), state.end());
    ++count_;
  }

  void clear() {
    bytes_.clear();
    count_ = 0;
  }

  States slice(int begin, int end) const {
    States part;
    for (int index = begin; index < end; ++index) part.push_back((*this)[index]);
    return part;
  }

 private:
  std::vector<std::byte> bytes_;
  std::size_t stride_ = 0;
  int count_ = 0;
};

inline State copy_of(StateView state) { return {state.begin(), state.end()}; }

}  // namespace mctsnet
