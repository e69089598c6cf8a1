#include "games/agent.h"

namespace mctsnet {

Cost& Cost::operator+=(const Cost& other) {
  moves += other.moves;
  simulations += other.simulations;
  network_calls += other.network_calls;
  nodes += other.nodes;
  cutoffs += other.cutoffs;
  seconds += other.seconds;
  return *this;
}

std::vector<Decision> Agent::decide(const Turns& turns) {
  if (turns.size() == 0) return {};
  const Stopwatch watch;
  std::vector<Decision> decisions = choose(turns);
  check(std::ssize(decisions) == turns.size(), "an agent decides every turn");
  const double share = watch.seconds() / turns.size();
  for (Decision& decision : decisions) {
    decision.cost.moves = 1;
    decision.cost.seconds = share;
  }
  return decisions;
}

Decision decide_uniformly(const GameSpec& spec, const std::vector<Action>& actions, Rng& rng) {
  check(!actions.empty(), "there is a move to choose");
  Decision decision{.action = actions[rng.below(actions.size())],
                    .policy = std::vector<float>(spec.actions)};
  for (const Action action : actions) decision.policy[action] = 1.0F / actions.size();
  return decision;
}

}  // namespace mctsnet
