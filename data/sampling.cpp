#include "data/sampling.h"

#include <algorithm>

#include "core/interrupt.h"

namespace mctsnet {
namespace {

constexpr int kFruitlessGamesToGiveUp = 20'000;
/// Uniform play seldom presses its luck: in Pig, rolling would be right in 97 positions of 100.
constexpr double kShareOfGamblesRepeated = 0.7;

bool loses_at_once(const Game& game, StateView state, Action action) {
  const int player = game.mover(state);
  const State next = after(game, state, action);
  if (game.is_over(next) || game.mover(next) == player || game.mover(next) == kChance) {
    return false;
  }
  State last = next;
  return std::ranges::any_of(game.legal_actions(next), [&](Action reply) {
    last = next;
    return game.play(last, reply)[player] < 0 && game.is_over(last);
  });
}

}  // namespace

std::string_view split_name(Split split) {
  return split == Split::kTrain ? "train" : split == Split::kValidation ? "validation" : "test";
}

Split split_of(const Game& game, StateView state) {
  const std::uint64_t tenth = mix_bits(canonical_key(game, state)) % 10;
  return tenth < 8 ? Split::kTrain : tenth == 8 ? Split::kValidation : Split::kTest;
}

Action careful_action(const Game& game, StateView state, Rng& rng) {
  // A game too large for any solver has too many replies to try, and no sudden losses.
  if (game.spec().has_solver) {
    // The first safe move in a random order is uniform among the safe ones.
    const ActionList legal = game.legal_actions(state);
    for (std::vector<Action> untried(legal.begin(), legal.end()); !untried.empty();) {
      const auto candidate = untried.begin() + rng.below(untried.size());
      if (!loses_at_once(game, state, *candidate)) return *candidate;
      untried.erase(candidate);
    }
  }
  return random_action(game, state, rng);
}

Line detour_from(const Game& game, Line line, Rng& rng) {
  for (int moves = 1 + rng.below(2); moves > 0 && !game.is_over(line.state); --moves) {
    line.play(game, random_action(game, line.state, rng));
  }
  return line;
}

PositionSampler::PositionSampler(const Game& game, Split split, std::uint64_t seed)
    : game_(game), split_(split), rng_(derive_seed(seed, split_name(split))) {}

std::vector<Line> PositionSampler::for_training(int count, const TrainingSampling& sampling) {
  std::vector<Line> lines;
  const auto maybe_offer = [&](const Line& line) {
    const bool is_opening = std::ssize(line.moves) < sampling.opening_plies;
    if (std::ssize(lines) < count && (!is_opening || rng_.uniform() < sampling.opening_share)) {
      offer(line, lines);
    }
  };
  for (; std::ssize(lines) < count && !is_exhausted(); ++fruitless_games_) {
    for (Line line{.state = game_.start()}; !game_.is_over(line.state);
         line.play(game_, next_action(line.state))) {
      maybe_offer(line);
      if (rng_.uniform() >= sampling.detours) continue;
      maybe_offer(detour_from(game_, line, rng_));
    }
  }
  return lines;
}

std::vector<Line> PositionSampler::for_exam(int count, int first_ply, int last_ply) {
  std::vector<Line> lines;
  for (; std::ssize(lines) < count && !is_exhausted(); ++fruitless_games_) {
    const int ply = first_ply + rng_.below(last_ply - first_ply + 1);
    Line line{.state = game_.start()};
    while (std::ssize(line.moves) < ply && !game_.is_over(line.state)) {
      line.play(game_, next_action(line.state));
    }
    offer(line, lines);
  }
  return lines;
}

Action PositionSampler::next_action(StateView state) {
  if (game_.mover(state) == kChance) return random_action(game_, state, rng_);
  const bool presses_on = gamble_ && std::ranges::count(game_.legal_actions(state), *gamble_) > 0 &&
                          rng_.uniform() < kShareOfGamblesRepeated;
  const Action action = presses_on ? *gamble_ : careful_action(game_, state, rng_);
  const State next = after(game_, state, action);
  const bool is_gamble = !game_.is_over(next) && game_.mover(next) == kChance;
  gamble_ = is_gamble ? std::optional(action) : std::nullopt;
  return action;
}

void PositionSampler::offer(const Line& line, std::vector<Line>& lines) {
  if (game_.is_over(line.state) || game_.mover(line.state) == kChance) return;
  if (split_of(game_, line.state) != split_) return;
  if (!seen_.insert(canonical_key(game_, line.state)).second) return;
  lines.push_back(line);
  fruitless_games_ = 0;
}

bool PositionSampler::is_exhausted() const {
  stop_if_interrupted();
  return fruitless_games_ >= kFruitlessGamesToGiveUp;
}

}  // namespace mctsnet
