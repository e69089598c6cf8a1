// Works out which pieces some tables still need, and runs them.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "experiments/study/archive.h"

namespace mctsnet::study {

class Runner {
 public:
  /// The plan and the archive must outlive it. Pieces run in `work`, and go on from what is there.
  Runner(const Plan& plan, Archive& archive, std::filesystem::path work);

  /// Its record, if that was made by the command that the plan gives now, from inputs that are
  /// current too. Otherwise null.
  const Json* current_record(const Piece& piece) const;

  /// `wanted` and all that they need, in order; with `reuse`, less what the archive can stand in
  /// for.
  std::vector<const Piece*> schedule(const std::vector<const Piece*>& wanted, bool reuse) const;

  /// In a process of its own, with `extra` overrides that change no result. Throws RunError.
  void run(const Piece& piece, const Words& extra);

 private:
  /// Those whose models it reads.
  std::vector<const Piece*> models_of(const Piece& piece) const;
  /// With its tuned constants. Empty if they are not known yet.
  std::optional<Words> command_of(const Piece& piece) const;
  /// Changes whenever its command does, or that of a model that it depends on.
  std::string lineage_of(const Piece& piece) const;
  bool has_model_at_hand(const Piece& piece) const;
  Json notes_in_folder(const Piece& piece) const;

  const Plan& plan_;
  Archive& archive_;
  std::filesystem::path work_;
  std::map<std::string, const Piece*> by_name_;
};

}  // namespace mctsnet::study
