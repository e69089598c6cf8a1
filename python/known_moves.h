#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "games/game.h"

namespace mctsnet::python {

/// What a game's Python has answered. Random play in a small game makes the same few moves millions
/// of times. Safe to share between threads; it starts over when it is full.
class KnownMoves {
 public:
  struct Result {
    State state;
    PlayerValues rewards{};
  };

  std::optional<Result> find(const std::string& move) const {
    const std::scoped_lock lock(mutex_);
    const auto known = results_.find(move);
    return known == results_.end() ? std::nullopt : std::optional(known->second);
  }

  void add(const std::string& move, const Result& result) {
    constexpr std::size_t kMostBytes = std::size_t{256} << 20;
    constexpr std::size_t kOverhead = 128;
    const std::scoped_lock lock(mutex_);
    if (results_.size() * (move.size() + result.state.size() + kOverhead) > kMostBytes)
      results_.clear();
    results_.emplace(move, result);
  }

 private:
  mutable std::mutex mutex_;
  std::unordered_map<std::string, Result> results_;
};

}  // namespace mctsnet::python
