// The three splits, made on first use and cached on disk under a hash of all that shapes them.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "data/data_settings.h"

namespace mctsnet {

class DataSets {
 public:
  DataSets(GamePtr game, DataSettings settings);

  const DataSettings& settings() const { return *settings_; }
  /// Whether the validation split is imported games that were held out.
  bool validates_on_records() const;

  /// Safe when several processes ask at once: one makes it, and the others wait. It is empty only
  /// if it is the test split of a game that is trained on whole.
  Examples get(Split split, ThreadPool& pool) const;

  /// False if the split is what the model was trained on.
  bool is_held_out(Split split) const;

  /// Those of the test split's `examples` that the model was not trained on, if it left any out.
  Examples unseen(const Examples& examples, ThreadPool& pool) const;

  /// The split's solved positions that allow an error and, of the test's, are unseen. Throws
  /// InputError if there is none.
  Examples exam(Split split, ThreadPool& pool) const;

  /// The same for as long as the split has the same source, whatever the solver's limits.
  std::string identity(Split split) const;
  std::filesystem::path path(Split split) const;

 private:
  bool is_imported(Split split) const;
  std::string description(Split split) const;
  Examples make(Split split, ThreadPool& pool) const;

  GamePtr game_;
  /// Shared, since imported records are large.
  std::shared_ptr<const DataSettings> settings_;
};

}  // namespace mctsnet
