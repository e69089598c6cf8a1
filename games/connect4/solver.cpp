#include "games/connect4/solver.h"

#include <algorithm>
#include <bit>

#include "games/rules.h"

namespace mctsnet {
namespace {

// The table starts small, so that a solver is cheap to make and stays in cache on easy positions.
constexpr int kLeastTableBits = 16;
constexpr int kMostTableBits = 24;  // 256 MB
constexpr std::uint64_t kNodesPerSlotToGrow = 4;
constexpr std::uint64_t kNodesBetweenChecks = 1 << 16;

}  // namespace

ConnectFourSolver::ConnectFourSolver(const ConnectFour& rules, const SolverLimits& limits)
    : rules_(rules),
      budget_(limits),
      table_(std::size_t{1} << kLeastTableBits),
      table_bits_(kLeastTableBits) {
  for (int rank = 0; rank < rules.width(); ++rank) {
    const int offset = (rank % 2 == 0 ? 1 : -1) * ((rank + 1) / 2);
    const Cells column = rules.column_cells((rules.width() / 2) + offset);
    columns_centre_first_.push_back(column);
    answering_rows_ |= column & (0xAAAAAAAAAAAAAAAA >> std::countl_zero(column));
  }
}

Solution ConnectFourSolver::solve(StateView state) {
  const auto position = position_of<Position>(state);
  if (rules_.is_over(position)) return {};
  nodes_ = 0;
  budget_.start();

  Solution solution;
  ActionList columns;
  rules_.list_actions(position, columns);
  int best = -1;
  for (const Action column : columns) {
    Position next = position;
    rules_.play(next, column);
    const int value = rules_.has_four(next.other()) ? 1 : -outcome(next);
    solution.moves.push_back({column, static_cast<float>(value)});
    best = std::max(best, value);
  }
  solution.values = zero_sum(ConnectFour::mover(position), static_cast<float>(best));
  return solution;
}

std::optional<int> ConnectFourSolver::score(StateView state) {
  const auto position = position_of<Position>(state);
  const int ply = position.ply();
  if (rules_.has_four(position.other())) return -win_score(ply);
  if (rules_.is_over(position)) return 0;
  if (can_win_now(position)) return win_score(ply + 1);
  nodes_ = 0;
  budget_.start();

  int lower = -win_score(ply);
  int upper = win_score(ply + 1);
  while (lower < upper) {
    // Bisect, leaning away from zero: a quick win or loss is the cheapest thing to rule out.
    int threshold = lower + ((upper - lower) / 2);
    threshold = threshold <= 0 ? std::min(threshold, lower / 2) : std::max(threshold, upper / 2);
    const int bound = probe(position, threshold);
    (bound <= threshold ? upper : lower) = bound;
  }
  return lower;
}

int ConnectFourSolver::outcome(Position position) {
  if (position.occupied == rules_.board()) return 0;
  if (can_win_now(position)) return 1;
  const int bound = probe(position, 0);
  if (bound != 0) return bound > 0 ? 1 : -1;
  return probe(position, -1) < 0 ? -1 : 0;
}

int ConnectFourSolver::probe(Position position, int threshold) {
  budget_.tick();
  if (++nodes_ % kNodesBetweenChecks == 0) grow_table_if_busy();
  const int ply = position.ply();
  const Cells moves = safe_moves(position);
  if (moves == 0) return -win_score(ply + 2);
  if (ply + 2 >= rules_.cells()) return 0;

  // Neither side wins with their next stone.
  int lower = ply + 4 <= rules_.cells() ? -win_score(ply + 4) : 0;
  int upper = win_score(ply + 3);
  const std::uint64_t key = ConnectFour::key(position);
  if (lower > threshold) return lower;
  if (upper <= threshold) return upper;
  if (const int ceiling = follow_up_ceiling(position); ceiling <= threshold) return ceiling;
  if (const Bounds& known = slot(position); known.key == key) {
    lower = known.lower;
    upper = known.upper;
    if (lower > threshold) return lower;
    if (upper <= threshold) return upper;
  }

  struct Candidate {
    Cells cell;
    int threats;
  };
  std::array<Candidate, ConnectFour::kMaxWidth> candidates;
  int count = 0;
  for (const Cells column : columns_centre_first_) {
    const Cells cell = moves & column;
    if (cell == 0) continue;
    __builtin_prefetch(&slot(position.with_stone(cell)));
    const int made = std::popcount(threats(position.own | cell, position.occupied | cell));
    int at = count++;
    for (; at > 0 && candidates[at - 1].threats < made; --at) candidates[at] = candidates[at - 1];
    candidates[at] = {cell, made};
  }

  int best = lower;
  for (int index = 0; index < count && best <= threshold; ++index) {
    best = std::max(best, -probe(position.with_stone(candidates[index].cell), -threshold - 1));
  }
  (best > threshold ? lower : upper) = best;
  slot(position) = {key, static_cast<std::int16_t>(lower), static_cast<std::int16_t>(upper)};
  return best;
}

bool ConnectFourSolver::can_win_now(Position position) const {
  return (threats(position.own, position.occupied) & rules_.playable(position)) != 0;
}

ConnectFourSolver::Cells ConnectFourSolver::threats(Cells stones, Cells occupied) const {
  Cells cells = (stones << 1) & (stones << 2) & (stones << 3);
  for (int step = rules_.height(); step <= rules_.height() + 2; ++step) {
    const Cells two_before = (stones << step) & (stones << (2 * step));
    const Cells two_after = (stones >> step) & (stones >> (2 * step));
    cells |= two_before & ((stones << (3 * step)) | (stones >> step));
    cells |= two_after & ((stones >> (3 * step)) | (stones << step));
  }
  return cells & (rules_.board() ^ occupied);
}

ConnectFourSolver::Cells ConnectFourSolver::safe_moves(Position position) const {
  Cells moves = rules_.playable(position);
  const Cells dangers = threats(position.other(), position.occupied);
  if (const Cells forced = moves & dangers; forced != 0) {
    if (!std::has_single_bit(forced)) return 0;
    moves = forced;
  }
  return moves & ~(dangers >> 1);  // Never play just below the other's winning cell.
}

int ConnectFourSolver::follow_up_ceiling(Position position) const {
  // Where every column has an even number of empty cells, the other player can always answer on
  // top, and so gets the top row and every second one below it. If the rest holds no four for
  // the mover, the mover cannot win.
  const int none = win_score(0);
  if ((rules_.playable(position) & answering_rows_) != 0) return none;
  const Cells empty = rules_.board() ^ position.occupied;
  if (rules_.has_four(position.own | (empty & ~answering_rows_))) return none;
  return rules_.has_four(position.other() | (empty & answering_rows_)) ? -1 : 0;
}

ConnectFourSolver::Bounds& ConnectFourSolver::slot(Position position) {
  return table_[(ConnectFour::key(position) * 0x9E3779B97F4A7C15) >> (64 - table_bits_)];
}

void ConnectFourSolver::grow_table_if_busy() {
  if (table_bits_ == kMostTableBits || nodes_ < kNodesPerSlotToGrow * table_.size()) return;
  // While it grows, the old table and the new are both there.
  if (3 * table_.size() * sizeof(Bounds) > budget_.limits().bytes()) return;
  // A slot's index is the top bits of its hash, so its heir is one of the two that replace it.
  std::vector<Bounds> larger;
  larger.reserve(2 * table_.size());
  for (const Bounds& bounds : table_) larger.insert(larger.end(), 2, bounds);
  table_ = std::move(larger);
  ++table_bits_;
}

}  // namespace mctsnet
