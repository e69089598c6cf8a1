#include "games/othello/solver.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <span>
#include <utility>

#include "games/rules.h"

namespace mctsnet {
namespace {

using othello::kStride;
using othello::lowest;
using othello::Squares;

constexpr int kLastSquares = 6;
constexpr int kBelowAnyScore = -65;

/// Those squares and their neighbours.
Squares around(Squares squares) {
  squares |= ((squares << 1) & 0xFEFEFEFEFEFEFEFE) | ((squares >> 1) & 0x7F7F7F7F7F7F7F7F);
  return squares | (squares << kStride) | (squares >> kStride);
}

}  // namespace

OthelloSolver::OthelloSolver(const Othello& rules, const SolverLimits& limits)
    : rules_(rules), budget_(limits), table_(limits) {
  const int size = rules.size();
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      const Squares square = othello::square_at(row, column);
      quadrants_[(2 * (2 * row / size)) + (2 * column / size)] |= square;
      if (row % (size - 1) == 0 && column % (size - 1) == 0) corners_ |= square;
    }
  }
}

Solution OthelloSolver::solve(StateView state) {
  const auto position = position_of<Othello::Position>(state);
  if (Othello::is_over(position)) return {};
  budget_.start();
  table_.start_question();

  Solution solution;
  ActionList actions;
  rules_.list_actions(position, actions);
  int best = -1;
  for (const Action action : actions) {
    Othello::Position next = position;
    rules_.play(next, action);
    const int value = -outcome(next.discs);
    solution.moves.push_back({action, static_cast<float>(value)});
    best = std::max(best, value);
  }
  solution.values = zero_sum(position.mover, static_cast<float>(best));
  return solution;
}

std::optional<int> OthelloSolver::score(StateView state) {
  const Discs discs = position_of<Othello::Position>(state).discs;
  budget_.start();
  table_.start_question();

  // Plaat's MTD(f): each bound is the next guess.
  int lower = -rules_.cells();
  int upper = rules_.cells();
  for (int guess = 0; lower < upper;) {
    const int threshold = guess == lower ? guess : guess - 1;
    guess = probe(discs, threshold);
    (guess <= threshold ? upper : lower) = guess;
  }
  return lower;
}

int OthelloSolver::outcome(Discs discs) {
  const int bound = probe(discs, 0);
  if (bound != 0) return bound > 0 ? 1 : -1;
  return probe(discs, -1) < 0 ? -1 : 0;
}

int OthelloSolver::probe(Discs discs, int threshold) {
  const int empty = std::popcount(rules_.board() ^ discs.occupied());
  if (empty <= kLastSquares) return probe_last_squares(discs, threshold);
  budget_.tick();

  Squares moves = discs.moves(rules_.board());
  if (moves == 0) {
    if (discs.after_pass().moves(rules_.board()) == 0) return discs.final_score(rules_.cells());
    return -probe(discs.after_pass(), -threshold - 1);
  }
  Bounds known = table_.find(discs).value_or(Bounds{});
  if (known.lower > threshold) return known.lower;
  if (known.upper <= threshold) return known.upper;

  std::array<Candidate, kStride * kStride> candidates;
  int count = 0;
  for (; moves != 0; moves &= moves - 1) {
    const int bit = std::countr_zero(moves);
    const Discs next = discs.after(lowest(moves));
    candidates[count++] = {.next = next,
                           .bit = bit,
                           .rank = bit == known.best_bit ? std::numeric_limits<int>::min()
                                                         : rank(next, lowest(moves))};
  }

  // Most nodes end with their first move, so the rest are not sorted ahead.
  int best = kBelowAnyScore;
  for (std::span rest(candidates.data(), count); !rest.empty() && best <= threshold;
       rest = rest.subspan(1)) {
    std::swap(rest.front(), *std::ranges::min_element(rest, {}, &Candidate::rank));
    best = std::max(best, -probe(rest.front().next, -threshold - 1));
    if (best > threshold) known.best_bit = static_cast<std::int8_t>(rest.front().bit);
  }
  (best > threshold ? known.lower : known.upper) = static_cast<std::int8_t>(best);
  table_.store(discs, known);
  return best;
}

int OthelloSolver::probe_last_squares(Discs discs, int threshold, bool after_pass) const {
  const Squares empty = rules_.board() ^ discs.occupied();
  if (std::has_single_bit(empty)) return last_square_score(discs, empty);

  const Squares likely = empty & around(discs.other);
  const Squares odd = in_odd_quadrants(empty);
  int best = kBelowAnyScore;
  for (Squares squares : {likely & odd, likely & ~odd}) {
    for (; squares != 0; squares &= squares - 1) {
      const Squares turned = discs.flips(lowest(squares));
      if (turned == 0) continue;
      const Discs next = discs.after(lowest(squares), turned);
      best = std::max(best, -probe_last_squares(next, -threshold - 1));
      if (best > threshold) return best;
    }
  }
  if (best != kBelowAnyScore) return best;
  if (after_pass) return discs.final_score(rules_.cells());
  return -probe_last_squares(discs.after_pass(), -threshold - 1, true);
}

int OthelloSolver::last_square_score(Discs discs, Squares square) const {
  if (const Squares turned = discs.flips(square); turned != 0) {
    return (2 * std::popcount(discs.own | turned | square)) - rules_.cells();
  }
  if (const Squares turned = discs.after_pass().flips(square); turned != 0) {
    return (2 * std::popcount(discs.own ^ turned)) - rules_.cells();
  }
  return discs.final_score(rules_.cells());
}

int OthelloSolver::rank(Discs next, Squares square) const {
  const Squares replies = next.moves(rules_.board());
  const Squares later_replies = around(next.other) & (rules_.board() ^ next.occupied());
  return (4 * (std::popcount(replies) + std::popcount(replies & corners_))) +
         std::popcount(later_replies) - ((square & corners_) != 0 ? 4 : 0);
}

Squares OthelloSolver::in_odd_quadrants(Squares empty) const {
  Squares odd = 0;
  for (const Squares quadrant : quadrants_) {
    odd |= std::popcount(empty & quadrant) % 2 != 0 ? quadrant : 0;
  }
  return odd;
}

}  // namespace mctsnet
