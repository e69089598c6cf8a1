// One running KataGo analysis engine, asked about one position at a time. KataGo's
// docs/Analysis_Engine.md has the protocol.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/child_process.h"
#include "core/config/config.h"
#include "data/examples.h"

namespace mctsnet {

struct KataGoSettings {
  /// The program and its first arguments. `analysis` and its options follow.
  std::vector<std::string> command;
  std::filesystem::path model;
  int visits = 1;
  /// Seconds for each answer.
  double timeout = 0;
  /// If not, only retaking a ko at once is forbidden.
  bool has_superko = true;
};

namespace detail {

class KataGoProcess {
 public:
  KataGoProcess(GamePtr game, const KataGoSettings& settings);

  /// The network's own policy at one visit, and otherwise the search's. Throws RunError.
  Label label(const Line& line);

 private:
  Json query_for(const Line& line) const;
  Json answer_to(const Json& query);
  Label label_from(const Config& answer, StateView state) const;

  GamePtr game_;
  KataGoSettings settings_;
  GtpRules rules_;
  ChildProcess process_;
  std::int64_t queries_ = 0;
};

}  // namespace detail
}  // namespace mctsnet
