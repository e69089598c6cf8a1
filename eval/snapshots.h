// The models that a training run leaves along the way: RUN/snapshots/step-N.safetensors, each with
// what it cost in step-N.json.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <vector>

namespace mctsnet {

/// What training has cost, its validation and its ladder left out.
struct TrainingCost {
  std::int64_t step = 0;
  /// Moves played and simulations made.
  std::int64_t environment_steps = 0;
  /// Positions that a network saw, in play or in training.
  std::int64_t network_passes = 0;
  double seconds = 0;
};

struct Snapshot {
  std::filesystem::path model;
  TrainingCost cost;
};

/// In order of step. Of more than `most`, that many, evenly spread from the first to the last.
/// Throws InputError if there are fewer than two, or if a chosen one's cost is missing or
/// malformed.
std::vector<Snapshot> read_snapshots(
    const std::filesystem::path& run, int most,
    const std::function<bool(const std::filesystem::path&)>& can_play = {});

}  // namespace mctsnet
