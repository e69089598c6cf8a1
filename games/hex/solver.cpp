#include "games/hex/solver.h"

#include <algorithm>
#include <cstdlib>

#include "games/rules.h"

namespace mctsnet {
namespace {

using hex::Cells;

/// What a stone of distance adds to a rank. Being off centre adds less, and so only breaks ties.
constexpr int kRankPerStone = 32;

/// Unlike `play`, it does not look for a win. With no stone it is a pass.
Hex::Position with_stone(Hex::Position position, const Cells& stone) {
  position.stones[position.mover] |= stone;
  position.mover = 1 - position.mover;
  return position;
}

Cells first_of(const Cells& cells) { return Cells::only(cells.nth(0)); }

}  // namespace

HexSolver::HexSolver(const Hex& rules, const SolverLimits& limits)
    : rules_(rules), budget_(limits), table_(limits) {
  for (int cell = 0; cell < rules.cells(); ++cell) {
    const int down = (2 * (cell / rules.size())) - (rules.size() - 1);
    const int right = (2 * (cell % rules.size())) - (rules.size() - 1);
    off_centre_[rules.bit_of(cell)] =
        (std::abs(down) + std::abs(right) + std::abs(down + right)) / 2;
  }
}

Solution HexSolver::solve(StateView state) {
  const auto position = position_of<Position>(state);
  if (Hex::is_over(position)) return {};
  budget_.start();
  table_.start_question();

  const bool is_swap_open = rules_.is_swap_open(position);
  const Cells winning = is_swap_open ? Cells() : winning_cells(position);
  Solution solution;
  ActionList actions;
  rules_.list_actions(position, actions);
  float best = -1;
  for (const Action action : actions) {
    Position next = position;
    rules_.play(next, action);
    const bool wins = is_swap_open ? !mover_wins(next) : winning.has(rules_.bit_of(action));
    solution.moves.push_back({action, wins ? 1.0F : -1.0F});
    if (wins) best = 1;
  }
  solution.values = zero_sum(position.mover, best);
  return solution;
}

Cells HexSolver::winning_cells(const Position& position) {
  // A stone never hurts its owner, so whoever could pass and win may play anywhere.
  const Proof threat = prove(with_stone(position, {}));
  if (!threat.mover_wins) return rules_.empty(position);

  const std::array<Cells, 2> fronts = edge_fronts(position, position.mover);
  Cells winning = fronts[0] & fronts[1];
  for (Cells untried = threat.carrier - winning; untried.any();) {
    const Cells stone = first_of(untried);
    untried -= stone;
    if (const Proof reply = prove(with_stone(position, stone)); reply.mover_wins) {
      untried &= reply.carrier;
    } else {
      winning |= stone;
    }
  }
  return winning;
}

bool HexSolver::mover_wins(const Position& position) {
  if (Hex::is_over(position)) return false;
  if (prove(position).mover_wins) return true;
  if (!rules_.may_swap(position)) return false;
  Position swapped = position;
  rules_.play(swapped, rules_.swap());
  return !prove(swapped).mover_wins;
}

HexSolver::Proof HexSolver::prove(const Position& position) {
  if (const std::optional<Proof> known = table_.find(position)) return *known;
  budget_.tick();
  const Proof proof = search(position);
  table_.store(position, proof);
  return proof;
}

HexSolver::Proof HexSolver::search(const Position& position) {
  const int player = position.mover;
  const std::array<Cells, 2> own = edge_fronts(position, player);
  if (own[0].meets(own[1])) return {.mover_wins = true, .carrier = first_of(own[0] & own[1])};

  Cells must_play = rules_.empty(position);
  Cells needed;
  const std::array<Cells, 2> other = edge_fronts(position, 1 - player);
  if (const Cells threats = other[0] & other[1]; threats.any()) {
    must_play = needed = first_of(threats);
    if (threats != needed) return {.carrier = needed | first_of(threats - needed)};
  }

  Ranks ranks = off_centre_;
  if (must_play.count() > 1) {
    for (const Cells& front : own) add_distances(position, player, front, ranks);
    for (const Cells& front : other) add_distances(position, 1 - player, front, ranks);
  }
  while (must_play.any()) {
    int best = must_play.nth(0);
    must_play.for_each([&](int bit) { best = ranks[bit] < ranks[best] ? bit : best; });
    const Cells stone = Cells::only(best);
    const Proof reply = prove(with_stone(position, stone));
    if (!reply.mover_wins) return {.mover_wins = true, .carrier = reply.carrier | stone};
    must_play &= reply.carrier;
    needed |= reply.carrier;
  }
  return {.carrier = needed};
}

std::array<Cells, 2> HexSolver::edge_fronts(const Position& position, int player) const {
  const Cells& stones = position.stones[player];
  std::array<Cells, 2> fronts = rules_.edges(player);
  for (Cells& front : fronts) {
    front |= (front & stones).joined_through(stones).with_neighbours();
    front &= rules_.empty(position);
  }
  return fronts;
}

void HexSolver::add_distances(const Position& position, int player, Cells front,
                              Ranks& ranks) const {
  Cells unreached = rules_.empty(position);
  Cells stones = position.stones[player];
  int distance = 0;
  const auto add = [&](int bit) { ranks[bit] += kRankPerStone * distance; };
  for (; front.any(); ++distance) {
    front.for_each(add);
    unreached -= front;
    const Cells reached = front.joined_through(stones);
    stones -= reached;
    front = reached.with_neighbours() & unreached;
  }
  distance += rules_.size();  // Cut off from the edge.
  unreached.for_each(add);
}

}  // namespace mctsnet
