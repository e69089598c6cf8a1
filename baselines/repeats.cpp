#include "baselines/repeats.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

namespace mctsnet {
namespace {

/// So that every move is tried in the end.
constexpr float kLeastShare = 1e-6F;

class RepeatAvoider final : public Agent {
 public:
  RepeatAvoider(GamePtr game, std::unique_ptr<Agent> agent, const RepeatSettings& settings)
      : game_(std::move(game)), agent_(std::move(agent)), settings_(settings) {}

 private:
  /// By a position's key.
  using Stays = std::unordered_map<std::uint64_t, int>;

  std::vector<Decision> choose(const Turns& turns) override {
    std::vector<Decision> decisions = agent_->decide(turns);
    for (int turn = 0; turn < turns.size(); ++turn) {
      Stays& stays = stays_by_game_[turns.games[turn]];
      ++stays[game_->key(turns.positions[turn])];
      if (decisions[turn].is_proven) continue;
      decisions[turn].action = reconsider(turns.positions[turn], decisions[turn], stays);
    }
    return decisions;
  }

  Action reconsider(StateView state, const Decision& decision, const Stays& stays) const {
    const auto repeats = [&](Action action) {
      const auto found = stays.find(game_->key(after(*game_, state, action)));
      return found == stays.end() ? 0 : found->second;
    };
    if (repeats(decision.action) == 0) return decision.action;
    return std::ranges::max(game_->legal_actions(state), {}, [&](Action action) {
      return merit(decision, action) - (settings_.penalty * repeats(action));
    });
  }

  double merit(const Decision& decision, Action action) const {
    if (!settings_.by_value) return std::log(std::max(decision.policy[action], kLeastShare));
    const auto move = std::ranges::find(decision.root_moves, action, &RootMove::action);
    check(move != decision.root_moves.end(), "a search lists every legal move");
    return move->value_for_mover.value_or(-game_->spec().max_return);
  }

  GamePtr game_;
  std::unique_ptr<Agent> agent_;
  RepeatSettings settings_;
  std::unordered_map<int, Stays> stays_by_game_;
};

}  // namespace

std::unique_ptr<Agent> avoid_repeats(GamePtr game, std::unique_ptr<Agent> agent,
                                     const RepeatSettings& settings) {
  return std::make_unique<RepeatAvoider>(std::move(game), std::move(agent), settings);
}

}  // namespace mctsnet
