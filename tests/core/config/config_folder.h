#pragma once

#include <string>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "core/config/compose.h"
#include "tests/support/scratch_folder.h"

namespace mctsnet {

/// A small tree of config files, shaped like the project's, that a test may add to.
class ConfigFolder : public ScratchFolder {
 public:
  ConfigFolder() {
    write("train.yaml", "defaults: [common, game: connect4, agent: net, _self_]\nsteps: 10\n");
    write("arena.yaml", "defaults: [agent@a: net, agent@b: puct, agent@rivals.best: puct]\n");
    write("common.yaml", "seed: 0\n");
    write("game/connect4.yaml", "width: 7\n");
    write("game/hex.yaml", "size: 5\n");
    write("agent/puct.yaml", "c: 1.5\n");
    write("agent/net.yaml", "defaults: [backup: gru]\nsims: 5\n");
    write("agent/net_gated.yaml", "defaults: [net, override backup: gated, _self_]\nsims: 6\n");
    for (const std::string rule : {"gru", "gated", "mlp"}) {
      write("agent/backup/" + rule + ".yaml", "rule: " + rule + "\n");
    }
    write("experiment/smoke.yaml",
          "# @package _global_\ndefaults: [override /game: hex]\nsteps: 1\n");
  }

  ConfigRequest request(std::string name, std::vector<std::string> overrides = {}) const {
    return {.search_path = {path()}, .name = std::move(name), .overrides = std::move(overrides)};
  }

  Config job(std::string name, std::vector<std::string> overrides = {}) const {
    return compose(request(std::move(name), std::move(overrides))).job;
  }

  /// The job of a primary config "main.yaml" that holds `yaml`.
  Config job_from(std::string_view yaml, std::vector<std::string> overrides = {}) const {
    write("main.yaml", yaml);
    return job("main", std::move(overrides));
  }
};

/// Compact JSON, which shows types and order, with ' for " so that expectations stay readable.
inline std::string json_of(const Config& config) {
  std::string text = config.to_json().dump();
  for (char& letter : text) letter = letter == '"' ? '\'' : letter;
  return text;
}

}  // namespace mctsnet
