// Who takes part in a comparison: the baselines and then the agent, each at its budgets, and all on
// the agent's model unless they name another.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agents/lineup.h"

namespace mctsnet::cli {

struct ComparedRow {
  /// The baseline's key in the config, or the compared agent's name.
  std::string label;
  Player player;
  /// Whether this is its own budget, and not a further one.
  bool is_main = false;
  /// Whether its model is the one that this run has trained.
  bool is_on_trained = false;

  /// Such as "puct at 25 simulations".
  std::string title() const;
};

class ComparedLineup {
 public:
  /// Reads and checks `agent`, `baselines` and their keys under `comparison`.
  ComparedLineup(const Config& config, GamePtr game, const Assignment& assignment);

  /// The label of the opponent of all.
  const std::string& reference() const { return reference_; }

  /// With their models' constants. `trained` is the model file, if the run has trained one.
  std::vector<ComparedRow> rows(const std::filesystem::path& trained, Purpose purpose) const;

 private:
  struct Entrant {
    std::string label;
    Config agent;
    /// The simulations of its rows, in order; null for its own budget.
    std::vector<Config> budgets;
    /// Empty until training has made its model.
    std::optional<Player> player;
  };

  /// Under `key`, `comparison.extra_simulations` may list further budgets for it.
  void add(const Config& config, const std::string& label, Config agent, const std::string& key);

  GamePtr game_;
  Assignment assignment_;
  std::vector<Entrant> entrants_;
  std::string reference_;
};

}  // namespace mctsnet::cli
