// Makes tables of the study: runs the pieces that they lack, and lays out the records.
#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "experiments/study/runner.h"

namespace mctsnet::study {

enum class StoredUse { kIgnore, kReuse, kOnly };

struct Request {
  /// A table's name, or "all".
  std::string table;
  Scale scale;
  StoredUse stored = StoredUse::kIgnore;
  /// A piece's name, or the beginning of some.
  std::string only;
  std::filesystem::path output;
  std::filesystem::path work;
  /// Empty without outside data.
  std::filesystem::path outside;
  /// The folders of configs that the pieces will search.
  std::vector<std::filesystem::path> config_path;
};

class Reproduction {
 public:
  /// Throws InputError if `only` names no piece.
  explicit Reproduction(Request request);
  Reproduction(const Reproduction&) = delete;
  Reproduction& operator=(const Reproduction&) = delete;

  const std::vector<const Piece*>& due() const { return due_; }
  /// Of those, on one core.
  double minutes() const;

  /// `extra` are overrides that change no result. Throws InputError, before it runs any, if a
  /// fuller run's record would be lost.
  void run_pieces(const Words& extra);

  /// For each table that has a record, its name and what `write_table` gives.
  std::vector<std::pair<std::string, Json>> write_tables() const;

 private:
  std::vector<const Piece*> wanted_pieces() const;
  void protect_fuller_records();
  void give_models_their_constants() const;

  Request request_;
  Plan plan_;
  Archive archive_;
  Runner runner_;
  std::vector<TableDesign> tables_;
  std::vector<const Piece*> due_;
};

}  // namespace mctsnet::study
