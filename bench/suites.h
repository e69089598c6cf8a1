#pragma once

#include "agents/agents.h"
#include "bench/benchmarks.h"
#include "data/examples.h"
#include "train/search_stage.h"

namespace mctsnet::detail {

/// What the suites measure. The model is untrained, and stays so.
struct Workbench {
  GamePtr game;
  Model model;
  Objective objective;
  /// The trainer's own, at a learning rate of 0.
  SearchStageSettings stage;
  int shards = 1;
  AgentRecipe mctsnet;
  AgentRecipe puct;
  AgentRecipe gumbel;
  int simulations = 0;
  int batch = 0;
  int solver_positions = 0;
  int repeats = 0;
  std::uint64_t seed = 0;
  int uct_simulations = 0;
  std::vector<std::pair<std::string, GamePtr>> uct_games;

  /// The median seconds of each of `works`, after a warm-up. They take turns, so that a slow spell
  /// of the machine falls on both sides of a ratio.
  std::vector<double> time(const std::vector<std::function<void()>>& works) const;
  /// Positions from all through the game. The labels are made up, and count as exact.
  Examples examples() const;
  /// The trainer's step of the search stage, the same each time.
  std::function<void()> step(const SearchStageSettings& settings, int step_shards,
                             const Examples& examples, ThreadPool& pool) const;
};

double median_of(std::vector<double> values);

using Suite = BenchResults (*)(const Workbench&);

// training.cpp
BenchResults measure_training(const Workbench& bench);
BenchResults measure_scaling(const Workbench& bench);
// operations.cpp
BenchResults measure_operations(const Workbench& bench);
// gru.cpp
BenchResults measure_gru(const Workbench& bench);
// threads.cpp
BenchResults measure_threads(const Workbench& bench);
// play.cpp
BenchResults measure_moves(const Workbench& bench);
BenchResults measure_self_play(const Workbench& bench);
BenchResults measure_uct(const Workbench& bench);
BenchResults measure_solver(const Workbench& bench);

}  // namespace mctsnet::detail
