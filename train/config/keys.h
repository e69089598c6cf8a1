// The keys under `trainer`, as plain settings.
#pragma once

#include <string>
#include <vector>

#include "core/config/config.h"
#include "train/search_stage.h"
#include "train/trainer.h"

namespace mctsnet::detail {

inline constexpr std::int64_t kMaxSteps = 1'000'000'000;
inline constexpr int kMaxShards = 1024;

TrainerSettings read_trainer(const Config& trainer, std::uint64_t seed);

/// An experiment may set these keys of `trainer` for the sake of other trainers.
void ignore_in_experiment(const Config& config, std::initializer_list<const char*> keys);

/// From `trainer.tower` in the whole config.
StageSettings read_tower_stage(const Config& config, int shards);

Objective read_objective(const Config& trainer, const GameSpec& spec);

/// How the agent grows its graph, which is how it is trained too, and the
/// tutor.
TraceSettings read_trace_settings(const Config& agent, const Config& trainer);

/// From `trainer.search` in the whole config.
SearchStageSettings read_search_stage(const Config& config, int shards, int agents_simulations);

/// Rounding leaves neither stage without a step that its share promises it.
std::int64_t read_tower_steps(const Config& tower_share, std::int64_t steps);

std::vector<std::string> read_parts(const Config& list, const std::vector<std::string>& known);

}  // namespace mctsnet::detail
