// Run folders with results that a test chose.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "report/report.h"
#include "tests/support/failure.h"
#include "tests/support/scratch_folder.h"

namespace mctsnet {

using Texts = std::vector<std::string>;

struct PlantedRun {
  std::string command = "train";
  int seed = 0;
  std::string config;
  std::string overrides = "[]";
  /// Empty for a run that did not finish.
  std::string result;
  std::string metrics;
};

/// A folder of planted runs.
class Runs : public ScratchFolder {
 public:
  void add(const std::string& name, const PlantedRun& run) const {
    write(name + "/run.json", Json{{"format_version", 1}, {"command", run.command}}.dump());
    write(name + "/.hydra/config.yaml", fmt::format("seed: {}\n{}\n", run.seed, run.config));
    write(name + "/.hydra/overrides.yaml", run.overrides);
    if (!run.result.empty()) write(name + "/result.json", run.result);
    if (!run.metrics.empty()) write(name + "/metrics.jsonl", run.metrics);
  }

  std::vector<StoredRun> load() const { return load_runs({path()}); }
  std::string failure() const {
    return failure_of([&] { load(); });
  }
  Json table() const { return summary_json(load())["tables"][0]; }
  Texts keys() const { return table()["keys"].get<Texts>(); }

  /// The summary, without the padding of its columns.
  std::string text() const {
    std::string summary = summary_text(load());
    const auto are_spaces = [](char left, char right) { return left == ' ' && right == ' '; };
    summary.erase(std::unique(summary.begin(), summary.end(), are_spaces), summary.end());
    return summary;
  }

  std::string report_file(const std::string& name) const {
    const ScratchFolder out;
    write_report(load(), out.path());
    return read_file(out / name, 1 << 20);
  }
};

inline std::string trained(double accuracy) {
  return Json{{"step", 100}, {"validation_loss", 0.5}, {"validation_accuracy", accuracy}}.dump();
}

inline std::string validated(int step, const std::string& stage, double accuracy, double loss,
                             const std::vector<double>& by_simulations = {}) {
  const Json measures{
      {"accuracy", accuracy}, {"loss", loss}, {"accuracy_by_simulations", by_simulations}};
  return Json{{"step", step}, {"stage", stage}, {"time", 1}, {"validation", measures}}.dump() +
         '\n';
}

inline Json move_cost(int simulations) {
  return {{"simulations", simulations}, {"seconds", simulations / 1e4}};
}

inline std::string played(double score, int simulations_of_b) {
  return Json{{"games", 20},
              {"score", score},
              {"interval", {score - 0.25, score}},
              {"elo", -simulations_of_b},
              {"elo_interval", {-500, 0}},
              {"cost_per_move", {{"a", move_cost(5)}, {"b", move_cost(simulations_of_b)}}}}
      .dump();
}

}  // namespace mctsnet
