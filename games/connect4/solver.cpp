#include "games/connect4/solver.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "games/rules.h"

namespace mctsnet {
namespace {

// The table starts small, so that a solver is cheap to make and stays in cache on easy positions.
constexpr int kLeastTableBits = 12;
constexpr int kMostTableBits = 22;  // 256 MB
constexpr std::uint64_t kNodesPerBucketToGrow = 16;
/// Later, a mirror image is too seldom met to be worth looking for.
constexpr int kLastMirroredPly = 12;

}  // namespace

ConnectFourSolver::ConnectFourSolver(const ConnectFour& rules, const SolverLimits& limits,
                                     const ConnectFourBook* book)
    : rules_(rules),
      tactics_(rules),
      book_(book),
      budget_(limits),
      table_(std::size_t{1} << kLeastTableBits),
      table_bits_(kLeastTableBits) {
  for (int rank = 0; rank < rules.width(); ++rank) {
    const int offset = (rank % 2 == 0 ? 1 : -1) * ((rank + 1) / 2);
    columns_centre_first_.push_back(rules.column_cells((rules.width() / 2) + offset));
  }
}

Solution ConnectFourSolver::solve(StateView state) {
  const auto position = position_of<Position>(state);
  if (rules_.is_over(position)) return {};
  budget_.start();

  Solution solution;
  ActionList columns;
  rules_.list_actions(position, columns);
  int best = -1;
  for (const Action column : columns) {
    Position next = position;
    rules_.play(next, column);
    const int value = rules_.has_four(next.other()) ? 1 : -settle(next);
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
  budget_.start();

  int lower = -win_score(ply);
  int upper = win_score(ply + 1);
  while (lower < upper) {
    // Bisect, leaning away from zero: a quick win or loss is the cheapest thing to rule out.
    int threshold = lower + ((upper - lower) / 2);
    threshold = threshold <= 0 ? std::min(threshold, lower / 2) : std::max(threshold, upper / 2);
    const int bound = probe(position, dangers_in(position), threshold);
    (bound <= threshold ? upper : lower) = bound;
  }
  return lower;
}

int ConnectFourSolver::outcome(Position position) {
  budget_.start();
  return settle(position);
}

int ConnectFourSolver::settle(Position position) {
  if (position.occupied == rules_.board()) return 0;
  if (can_win_now(position)) return 1;
  const int bound = probe(position, dangers_in(position), 0);
  if (bound != 0) return bound > 0 ? 1 : -1;
  return probe(position, dangers_in(position), -1) < 0 ? -1 : 0;
}

int ConnectFourSolver::probe(Position position, Cells dangers, int threshold) {
  budget_.tick();
  const int ply = position.ply();
  const Cells moves = tactics_.safe_moves(position, dangers);
  if (moves == 0) return -win_score(ply + 2);
  if (ply + 2 >= rules_.cells()) return 0;

  // Neither side wins with their next stone.
  int lower = ply + 4 <= rules_.cells() ? -win_score(ply + 4) : 0;
  int upper = win_score(ply + 3);
  if (book_ != nullptr && ply == book_->ply()) {
    if (const std::optional<int> known = book_->outcome(position)) {
      if (*known >= 0) lower = *known;
      if (*known <= 0) upper = *known;
    }
  }
  if (lower > threshold) return lower;
  if (upper <= threshold) return upper;
  if (std::has_single_bit(moves)) {
    const Position next = position.with_stone(moves);
    return -probe(next, dangers_in(next), -threshold - 1);
  }

  const std::uint64_t key = key_of(position);
  if (const Bounds* known = find(key)) {
    lower = std::max<int>(lower, known->lower);
    upper = std::min<int>(upper, known->upper);
    if (lower > threshold) return lower;
    if (upper <= threshold) return upper;
  }
  const std::uint64_t first_node = nodes_++;
  grow_table_if_busy();
  const int bound = probe_moves(position, dangers, threshold, lower);
  (bound > threshold ? lower : upper) = bound;
  store({key, static_cast<std::int16_t>(lower), static_cast<std::int16_t>(upper),
         static_cast<std::uint32_t>(nodes_ - first_node)});
  return bound;
}

int ConnectFourSolver::probe_moves(Position position, Cells dangers, int threshold, int lower) {
  const Cells moves = tactics_.safe_moves(position, dangers);
  std::array<Candidate, ConnectFour::kMaxWidth> candidates;
  int count = 0;
  for (const Cells column : columns_centre_first_) {
    const Cells cell = moves & column;
    if (cell == 0) continue;
    const Position next = position.with_stone(cell);
    const std::uint64_t key = key_of(next);
    __builtin_prefetch(&bucket(key));
    const Cells made = dangers_in(next);
    if (tactics_.safe_moves(next, made) == 0) return win_score(position.ply() + 3);
    if (const int floor = -tactics_.follow_up_ceiling(next, made); floor >= 0 && floor > threshold)
      return floor;
    const int promise = tactics_.promise(position, cell, made, dangers);
    int at = count++;
    for (; at > 0 && candidates[at - 1].promise < promise; --at)
      candidates[at] = candidates[at - 1];
    candidates[at] = {next, made, key, promise};
  }

  for (const Candidate& move : std::span(candidates).first(count)) {
    if (const Bounds* known = find(move.key); known != nullptr && -known->upper > threshold)
      return -known->upper;
  }
  int best = lower;
  for (int index = 0; index < count && best <= threshold; ++index) {
    best =
        std::max(best, -probe(candidates[index].next, candidates[index].threats, -threshold - 1));
  }
  return best;
}

bool ConnectFourSolver::can_win_now(Position position) const {
  return (tactics_.threats(position.own, position.occupied) & rules_.playable(position)) != 0;
}

std::uint64_t ConnectFourSolver::key_of(Position position) const {
  return position.ply() <= kLastMirroredPly ? rules_.canonical_key(position)
                                            : ConnectFour::key(position);
}

const ConnectFourSolver::Bounds* ConnectFourSolver::find(std::uint64_t key) {
  for (const Bounds& bounds : bucket(key)) {
    if (bounds.key == key) return &bounds;
  }
  return nullptr;
}

void ConnectFourSolver::store(Bounds bounds) {
  Bucket& all = bucket(bounds.key);
  auto* own = std::ranges::find(all, bounds.key, &Bounds::key);
  if (own != all.end()) {
    bounds.work += own->work;
  } else {
    own = std::ranges::min_element(all, {}, &Bounds::work);
  }
  *own = bounds;
}

void ConnectFourSolver::grow_table_if_busy() {
  if (table_bits_ == kMostTableBits || nodes_ < kNodesPerBucketToGrow * table_.size()) return;
  // While it grows, the old table and the new are both there.
  if (3 * table_.size() * sizeof(Bucket) > budget_.limits().bytes()) return;
  ++table_bits_;
  for (const Bucket& old : std::exchange(table_, std::vector<Bucket>(2 * table_.size()))) {
    for (const Bounds& bounds : old) {
      if (bounds.work > 0) store(bounds);
    }
  }
}

}  // namespace mctsnet
