#include "data/fidelity.h"

#include <algorithm>
#include <cmath>

#include "core/interrupt.h"

namespace mctsnet {
namespace {

Action favourite(std::span<const float> policy) {
  return static_cast<Action>(std::ranges::max_element(policy) - policy.begin());
}

void add_position(const Label& truth, int mover, std::span<const float> prior, float value,
                  bool has_classes, HeadFidelity& fidelity) {
  double mass = 0;
  for (std::size_t action = 0; action < prior.size(); ++action) {
    if (truth.policy[action] > 0) mass += prior[action];
  }
  fidelity.mass_on_best.add(mass);
  fidelity.top_move.add(truth.policy[favourite(prior)] > 0);
  const float exact = truth.values[mover];
  fidelity.absolute_error.add(std::abs(value - exact));
  if (!has_classes) return;
  fidelity.right_class.add(value == exact);
  fidelity.by_class.at(std::lround(exact) + 1).add(value == exact);
}

}  // namespace

MatchRates match_rates(std::span<const Transition> predicted, std::span<const Transition> truths) {
  MatchRates rates;
  for (std::size_t index = 0; index < truths.size(); ++index) {
    const auto& [guess, guessed_rewards] = predicted[index];
    const auto& [truth, rewards] = truths[index];
    const bool board = guess.planes == truth.planes;
    // A multiple of a step such as 0.1 is not bit for bit a sum of rewards.
    const bool reward = std::ranges::equal(guessed_rewards, rewards, [](float first, float second) {
      return std::abs(first - second) < 1e-5;
    });
    const bool turn = guess.mover == truth.mover && guess.legal == truth.legal;
    rates.board.add(board);
    rates.reward.add(reward);
    if (rewards != PlayerValues{}) rates.paid_reward.add(reward);
    rates.done.add(guess.is_over() == truth.is_over());
    rates.turn.add(turn);
    rates.all.add(board && reward && turn);
  }
  return rates;
}

MatchRates match_rates(const WorldModel& model, const Examples& transitions) {
  const Game& game = transitions.game();
  std::vector<Transition> predicted;
  std::vector<Transition> truths;
  constexpr int kBatch = 256;
  for (int begin = 0; begin < transitions.size(); begin += kBatch) {
    stop_if_interrupted();
    std::vector<Scene> scenes;
    std::vector<Action> actions;
    for (int index = begin; index < std::min(begin + kBatch, transitions.size()); ++index) {
      scenes.push_back(scene_of(game, transitions.state(index)));
      actions.push_back(favourite(transitions.label(index).policy));
      truths.push_back(transition_of(game, transitions.state(index), actions.back()));
    }
    std::ranges::move(model.predict(scenes, actions), std::back_inserter(predicted));
  }
  return match_rates(predicted, truths);
}

HeadFidelity head_fidelity(const Evaluator& evaluator, const Examples& examples) {
  const Game& game = examples.game();
  const int actions = game.spec().actions;
  HeadFidelity fidelity;
  constexpr int kBatch = 256;
  for (int begin = 0; begin < examples.size(); begin += kBatch) {
    stop_if_interrupted();
    States positions;
    for (int index = begin; index < std::min(begin + kBatch, examples.size()); ++index) {
      positions.push_back(examples.state(index));
    }
    const Evaluations answers =
        evaluator.evaluate(positions, std::vector<std::uint64_t>(positions.size()));
    for (int row = 0; row < positions.size(); ++row) {
      const Label truth = examples.label(begin + row);
      if (!truth.exact) continue;
      const int mover = game.mover(positions[row]);
      add_position(truth, mover, std::span(answers.priors).subspan(row * actions, actions),
                   answers.values[row][mover], game.spec().win_draw_loss, fidelity);
    }
  }
  return fidelity;
}

}  // namespace mctsnet
