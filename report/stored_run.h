// What a report needs of a run folder, in one shape for every command.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "report/result_rows.h"

namespace mctsnet {

struct Validation {
  std::int64_t step = 0;
  std::string stage;
  double accuracy = 0;
  double loss = 0;
  /// After 0, 1, 2 .. simulations. Empty in a stage that does not search.
  std::vector<double> accuracy_by_simulations;
};

struct StoredRun {
  enum class Status { kNotStarted, kUnfinished, kFinished };

  std::filesystem::path folder;
  std::string command;
  Status status = Status::kNotStarted;
  std::vector<std::string> overrides;
  /// The resolved config, by dotted key.
  Fields settings;
  /// A digest of each input, under "contents of PATH".
  Fields inputs;
  /// The same for runs that repeat one experiment with other seeds.
  std::string experiment;
  std::vector<ResultRow> rows;
  std::vector<Validation> validations;

  /// An exhaustive data set has no validation split of its own.
  bool validates_on_training_data() const {
    return text_of(settings, "data.name") == "exhaustive" &&
           text_of(settings, "trainer.name") != "selfplay" &&
           text_of(settings, "trainer.name") != "ppo";
  }
  bool finished() const { return status == Status::kFinished; }
};

}  // namespace mctsnet
