// Backups that are noted on the host and run later, in as few calls of β as their order allows: a
// wave holds all that wait for no other. One simulation takes a wave for each level, and a whole
// search of M simulations little more than M.
#pragma once

#include <cstdint>
#include <vector>

#include "mctsnet/snapshots.h"

namespace mctsnet::detail {

class BackupWaves {
 public:
  BackupWaves(MctsNet& net, SearchState& state) : net_(net), state_(state) {}

  /// Those of the last simulation. Each parent is given the row that `run` will fill.
  void add_last_paths();
  void add_path(const Path& path);
  void run();

 private:
  /// A child, as its parent hears of it.
  struct Message {
    std::int64_t row = 0;
    EdgeFacts facts;
    /// Among the log priors' entries.
    std::int64_t prior_place = 0;
  };

  struct Wave {
    /// Rows, for each backup: the parent's before and after, and its first.
    std::vector<std::int64_t> parents;
    std::vector<std::int64_t> outputs;
    std::vector<std::int64_t> firsts;
    std::vector<Message> children;
    std::vector<Message> siblings;
    /// For each sibling, its backup's place in the wave.
    std::vector<std::int64_t> owners;
  };

  Message message_of(Step step, const EdgeFacts& facts) const;
  /// The first wave that can read the row.
  std::size_t ready_at(std::int64_t row) const {
    return row < std::ssize(ready_at_) ? ready_at_[row] : 0;
  }
  /// For each wave.
  std::vector<Edges> edges_of(std::vector<Message> Wave::* messages) const;

  MctsNet& net_;
  SearchState& state_;
  std::vector<Wave> waves_;
  std::vector<std::size_t> ready_at_;
};

}  // namespace mctsnet::detail
