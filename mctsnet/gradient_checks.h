// What every MCTSnet must do with its gradient, tried in double precision on a few short searches.
#pragma once

#include <map>
#include <vector>

#include "games/conformance.h"
#include "mctsnet/model.h"
#include "mctsnet/objective.h"

namespace mctsnet {

/// Samples each tree's choices the first time, and gives the same ones after each `rewind`.
class FixedPaths final : public PathChooser {
 public:
  int choose(int tree, std::span<const double> log_probabilities, bool by_chance) override;

  FixedPaths& rewind() {
    used_.clear();
    return *this;
  }

 private:
  Rng rng_{7};
  std::map<int, std::vector<int>> choices_;
  std::map<int, std::size_t> used_;
};

/// In doubles. The first legal move is the best, and all are called exact.
Targets made_up_targets(const Game& game, const States& roots);

/// Takes the weights to doubles and adds noise to them, since a check would pass on a layer that
/// starts at zero without testing it. `objective` has been attached. Only the last of `roots` is
/// taken to be within the solver's reach.
std::vector<Finding> check_gradients(const Model& model, const Objective& objective,
                                     const Game& game, const States& roots,
                                     const TraceSettings& settings);

}  // namespace mctsnet
