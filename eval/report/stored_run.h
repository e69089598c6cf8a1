// What a report needs of a run folder, in one shape for every command.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "eval/statistics.h"

namespace mctsnet {
namespace detail {

struct Field {
  std::string name;
  std::string text;

  bool operator==(const Field&) const = default;
};
using Fields = std::vector<Field>;

struct Figure {
  std::string name;
  Estimate estimate;

  bool has_interval() const { return estimate.low < estimate.high; }
};

/// Most commands give one row. `compare` gives one for each agent and budget.
struct ResultRow {
  /// What tells the row from the others of its run.
  Fields labels;
  std::vector<Figure> figures;
  /// Results that have no mean, such as a best move.
  Fields notes;
};

struct Validation {
  std::int64_t step = 0;
  std::string stage;
  double accuracy = 0;
  double loss = 0;
  /// After 0, 1, 2 .. simulations. Empty in a stage that does not search.
  std::vector<double> accuracy_by_simulations;
};

/// The field or figure of that name, or null.
template <class Named>
const Named* find_named(const std::vector<Named>& items, std::string_view name) {
  const auto found = std::ranges::find(items, name, &Named::name);
  return found == items.end() ? nullptr : &*found;
}

/// The field's text, or "" if there is no such field.
inline std::string text_of(const Fields& fields, std::string_view name) {
  const Field* field = find_named(fields, name);
  return field != nullptr ? field->text : "";
}

}  // namespace detail

struct StoredRun {
  enum class Status { kNotStarted, kUnfinished, kFinished };

  std::filesystem::path folder;
  std::string command;
  Status status = Status::kNotStarted;
  std::vector<std::string> overrides;
  /// The resolved config, by dotted key.
  detail::Fields settings;
  /// A digest of each input, under "contents of PATH".
  detail::Fields inputs;
  /// The same for runs that repeat one experiment with other seeds.
  std::string experiment;
  std::vector<detail::ResultRow> rows;
  std::vector<detail::Validation> validations;

  /// An exhaustive data set has no validation split of its own.
  bool validates_on_training_data() const {
    return detail::text_of(settings, "data.name") == "exhaustive" &&
           detail::text_of(settings, "trainer.name") != "selfplay" &&
           detail::text_of(settings, "trainer.name") != "ppo";
  }
  bool finished() const { return status == Status::kFinished; }
};

}  // namespace mctsnet
