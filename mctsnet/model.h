// What a checkpoint holds: a tower, and maybe a learned search on top of it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "mctsnet/network.h"
#include "nets/checkpoint.h"

namespace mctsnet {

class PackedMctsNet;
class PackedTower;

class Model {
 public:
  /// With fresh weights. `network` describes the tower, and `search` has the groups that MctsNet
  /// reads; without it there is a tower alone. Not to be called from two threads at once.
  Model(const GameSpec& spec, const Config& network, const std::optional<Config>& search,
        std::uint64_t seed);

  /// Throws InputError on any fault of the file.
  static Model load(const std::filesystem::path& path, const GameSpec& spec);

  const std::shared_ptr<Tower>& tower() const { return tower_; }
  /// Null if there is a tower alone.
  const std::shared_ptr<MctsNet>& search() const { return search_; }

  /// The same tower, sharing its weights, without the search.
  Model tower_alone() const;

  /// The parameters themselves, not copies. A name begins with its part, as in
  /// "backup.cell.bias_hh".
  NamedTensors weights() const;
  /// "tower", "backup" and so on: those that have weights.
  std::vector<std::string> parts() const;

  /// Takes `parts` from another model's file or, if none are named, every part that both have and
  /// describe alike. Returns those taken. Throws InputError if there is none, or one does not fit.
  std::vector<std::string> take_parts(const std::filesystem::path& path, const GameSpec& spec,
                                      std::vector<std::string> parts) const;

  /// Copies of the weights as they are now, for the Eigen path. Null, if `obstacle` says why.
  struct Packed {
    std::shared_ptr<const PackedTower> tower;
    std::shared_ptr<const PackedMctsNet> search;
    std::string obstacle;
  };
  /// `in_part` leaves out a β or a π that has no copy.
  Packed pack(const GameSpec& spec, bool with_search, bool in_part = false) const;

  /// See Checkpoint::seen.
  void set_seen(std::string seen) { seen_ = std::move(seen); }

  Checkpoint to_checkpoint() const;
  const std::string& architecture() const { return architecture_; }

 private:
  std::string game_;
  std::string architecture_;
  std::string tuned_;
  std::string seen_;
  std::shared_ptr<Tower> tower_;
  std::shared_ptr<MctsNet> search_;
};

/// The part that a parameter belongs to.
inline std::string part_of(const std::string& name) { return name.substr(0, name.find('.')); }

}  // namespace mctsnet
