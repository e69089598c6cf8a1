// Breadth-first search. A level has at most two positions a cell, with the key and without, so the
// solver needs neither limits nor a memory.
#include "games/solver.h"

#include <bitset>
#include <vector>

#include "games/gridworld/rules.h"
#include "games/puzzle.h"
#include "games/rules.h"

namespace mctsnet {
namespace {

class GridWorldSolver final : public Solver {
 public:
  explicit GridWorldSolver(const GridWorld& rules) : rules_(rules) {}

  Solution solve(StateView state) override {
    const auto position = position_of<GridWorld::Position>(state);
    if (rules_.is_over(position)) return {};
    std::vector<MoveDistance> moves;
    for (Action direction = 0; direction < kDirections; ++direction) {
      if (!rules_.can_move(position, direction)) continue;
      GridWorld::Position next = position;
      rules_.play(next, direction);
      moves.push_back({direction, rules_.fewest_moves(next)});
    }
    return discounted_solution(moves);
  }

  std::optional<int> score(StateView state) override {
    return rules_.fewest_moves(position_of<GridWorld::Position>(state));
  }

 private:
  GridWorld rules_;
};

}  // namespace

std::optional<int> GridWorld::fewest_moves(const Position& position) const {
  const auto index_of = [](const Position& at) {
    return (2 * at.player) + (at.holds_key() ? 1 : 0);
  };
  std::bitset<2 * kMaxCells> seen;
  seen.set(index_of(position));
  std::vector<Position> queue;
  queue.reserve(2 * cells());
  queue.push_back(position);
  queue.front().steps = 0;
  for (std::size_t head = 0; head < queue.size(); ++head) {
    if (is_solved(queue[head])) return queue[head].steps;
    for (Action direction = 0; direction < kDirections; ++direction) {
      if (!can_move(queue[head], direction)) continue;
      Position next = queue[head];
      play(next, direction);
      if (seen[index_of(next)]) continue;
      seen.set(index_of(next));
      queue.push_back(next);
    }
  }
  return std::nullopt;
}

std::unique_ptr<Solver> GridWorld::solver(const SolverLimits& /*limits*/) const {
  return std::make_unique<GridWorldSolver>(*this);
}

}  // namespace mctsnet
