// Works out which pieces some tables still need, and runs them.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/config/config.h"
#include "experiments/study/archive.h"

namespace mctsnet::study {

struct RunnerSettings {
  /// Pieces run there, and go on from what is there.
  std::filesystem::path work;
  std::filesystem::path outside;
  std::vector<std::filesystem::path> config_path;
  /// For showing records as they were made: those from other configs or data count too.
  bool takes_any_config = false;
};

class Runner {
 public:
  /// The plan and the archive must outlive it.
  Runner(const Plan& plan, Archive& archive, RunnerSettings settings);

  /// Its record, if that was made by the command that the plan gives now, and has the fingerprint
  /// that it would have now. Otherwise null.
  const Json* current_record(const Piece& piece) const;

  /// `wanted` and all that they need, in order; with `reuse`, less what the archive can stand in
  /// for.
  std::vector<const Piece*> schedule(const std::vector<const Piece*>& wanted, bool reuse) const;

  /// In a process of its own, with `extra` overrides that change no result. Throws RunError.
  void run(const Piece& piece, const Words& extra);

  /// Those whose models it reads.
  std::vector<const Piece*> models_of(const Piece& piece) const;
  /// Its tuners must have their records.
  Config config_of(const Piece& piece) const;

 private:
  /// With its tuned constants. Empty if they are not known yet.
  std::optional<Words> command_of(const Piece& piece) const;
  /// Changes whenever its command does, or that of a model that it depends on.
  std::string lineage_of(const Piece& piece) const;
  /// With the fingerprints of those pieces for its models, which need not be at hand.
  std::string fingerprint_of(const Piece& piece) const;
  void set_outdated_seeds_aside(const Piece& piece);
  bool has_model_at_hand(const Piece& piece) const;
  Json notes_in_folder(const Piece& piece) const;

  const Plan& plan_;
  Archive& archive_;
  RunnerSettings settings_;
  std::map<std::string, const Piece*> by_name_;
  /// Each is dear to work out, and is asked for many times.
  mutable std::map<Words, Config> configs_;
  mutable std::map<std::string, std::string> digests_;
};

}  // namespace mctsnet::study
