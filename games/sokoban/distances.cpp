#include "games/sokoban/distances.h"

#include <algorithm>
#include <utility>

namespace mctsnet {
namespace {

constexpr std::size_t kFirstIndexSize = 1 << 12;
constexpr int kVisitsBetweenLooks = 32;

}  // namespace

SokobanDistances::SokobanDistances(const SokobanPosition& position)
    : level_(position), index_(kFirstIndexSize, kNoRow) {
  map_enclosure();
  goals_ = spots_of(level_.goals());
  find_live_spots();
  const Row solved = row_for(goals_);
  for (std::size_t spot = 0; spot < neighbours_.size(); ++spot) reach(solved, spot, 0);
}

void SokobanDistances::map_enclosure() {
  spot_by_cell_.assign(level_.cells(), kNoSpot);
  std::vector<int> cell_by_spot{0, level_.player()};
  spot_by_cell_[level_.player()] = 1;
  neighbours_.emplace_back();
  for (std::size_t spot = 1; spot < cell_by_spot.size(); ++spot) {
    neighbours_.emplace_back();
    for (Action direction = 0; direction < kDirections; ++direction) {
      const int cell = cell_by_spot[spot] + cell_step(direction, level_.width());
      if (level_.is_floor(cell) && spot_by_cell_[cell] == kNoSpot) {
        spot_by_cell_[cell] = cell_by_spot.size();
        cell_by_spot.push_back(cell);
      }
      neighbours_[spot][direction] = spot_by_cell_[cell];
    }
  }
}

void SokobanDistances::find_live_spots() {
  is_live_.assign(neighbours_.size(), false);
  for (std::vector<Spot> open = goals_; !open.empty();) {
    const Spot spot = open.back();
    open.pop_back();
    if (is_live_[spot]) continue;
    is_live_[spot] = true;
    for (Action direction = 0; direction < kDirections; ++direction) {
      const Spot next = neighbours_[spot][direction];
      if (neighbours_[next][direction] != kNoSpot) open.push_back(next);
    }
  }
}

bool SokobanDistances::covers(const SokobanPosition& position) const {
  return level_.is_same_level(position) && spot_by_cell_[position.player()] != kNoSpot;
}

std::vector<SokobanDistances::Spot> SokobanDistances::spots_of(
    std::span<const SokobanPosition::Cell> cells) const {
  std::vector<Spot> spots;
  for (const int cell : cells) {
    if (spot_by_cell_[cell] != kNoSpot) spots.push_back(spot_by_cell_[cell]);
  }
  std::ranges::sort(spots);
  return spots;
}

bool SokobanDistances::is_plainly_dead(std::span<const Spot> boxes) const {
  const auto is_blocked = [&](Spot spot) {
    return spot == kNoSpot || std::ranges::binary_search(boxes, spot);
  };
  for (const Spot box : boxes) {
    if (!is_live_[box]) return true;
    if (std::ranges::binary_search(goals_, box)) continue;
    // No box ever leaves a square of four boxes and walls.
    for (const Action vertical : {0, 1}) {
      for (const Action horizontal : {2, 3}) {
        const Spot above = neighbours_[box][vertical];
        const Spot beside = neighbours_[box][horizontal];
        if (is_blocked(above) && is_blocked(beside) && is_blocked(neighbours_[above][horizontal]) &&
            is_blocked(neighbours_[beside][vertical])) {
          return true;
        }
      }
    }
  }
  return false;
}

std::optional<int> SokobanDistances::fewest_moves(const SokobanPosition& position,
                                                  SolverBudget& budget) {
  const auto is_stranded = [&](int box) {
    return spot_by_cell_[box] == kNoSpot && !position.has_goal(box);
  };
  const std::vector<Spot> boxes = spots_of(position.boxes());
  if (boxes.size() != goals_.size() || std::ranges::any_of(position.boxes(), is_stranded) ||
      is_plainly_dead(boxes)) {
    return std::nullopt;
  }
  while (true) {
    const std::optional<int> distance = known_distance(boxes, spot_by_cell_[position.player()]);
    if (distance || queue_.empty()) return distance;
    budget.require_bytes(bytes_needed());
    for (int visit = 0; visit < kVisitsBetweenLooks && !queue_.empty(); ++visit) {
      budget.tick();
      expand_next();
    }
  }
}

std::optional<int> SokobanDistances::known_distance(std::span<const Spot> boxes, Spot player) {
  const Row row = slot_of(boxes);
  if (row == kNoRow || words(row)[player] == kUnreached) return std::nullopt;
  return words(row)[player];
}

void SokobanDistances::expand_next() {
  const auto [row, player] = queue_.front();
  const std::uint16_t* const spots = words(row);
  const int distance = spots[player] + 1;
  if (distance >= kBox) throw Unsolved("unsolved within {} moves", kBox - 1);
  if (pages_.size() + kDirections >= kNoRow / kPageWords) {
    throw Unsolved("unsolved within the 8 GiB that the solver can address");
  }
  queue_.pop_front();
  for (Action direction = 0; direction < kDirections; ++direction) {
    const Spot before = neighbours_[player][direction];
    if (spots[before] == kWall || spots[before] == kBox) continue;
    reach(row, before, distance);
    const Spot ahead = neighbours_[player][opposite_direction(direction)];
    if (spots[ahead] != kBox) continue;
    const std::span<const Spot> boxes = boxes_of(row);
    pulled_.assign(boxes.begin(), boxes.end());
    replace_in_order(pulled_, ahead, player);
    reach(row_for(pulled_), before, distance);
  }
}

void SokobanDistances::reach(Row row, Spot player, int distance) {
  std::uint16_t& word = words(row)[player];
  if (word != kUnreached) return;
  word = distance;
  queue_.push_back({row, player});
}

SokobanDistances::Row& SokobanDistances::slot_of(std::span<const Spot> boxes) {
  std::uint64_t hash = 0;
  for (const Spot box : boxes) hash = (hash + box) * 0x9E3779B97F4A7C15;
  for (std::size_t at = mix_bits(hash);; ++at) {
    Row& slot = index_[at & (index_.size() - 1)];
    if (slot == kNoRow || std::ranges::equal(boxes_of(slot), boxes)) return slot;
  }
}

SokobanDistances::Row SokobanDistances::row_for(std::span<const Spot> boxes) {
  if (2 * rows_ >= index_.size()) grow_index();
  Row& slot = slot_of(boxes);
  if (slot != kNoRow) return slot;

  if (pages_.empty() || pages_.back().size() + neighbours_.size() + boxes.size() > kPageWords) {
    pages_.emplace_back().reserve(kPageWords);
  }
  std::vector<std::uint16_t>& page = pages_.back();
  slot = ((pages_.size() - 1) * kPageWords) + page.size();
  ++rows_;
  page.insert(page.end(), neighbours_.size(), kUnreached);
  page.insert(page.end(), boxes.begin(), boxes.end());
  words(slot)[kNoSpot] = kWall;
  for (const Spot box : boxes) words(slot)[box] = kBox;
  return slot;
}

void SokobanDistances::grow_index() {
  const std::vector<Row> old = std::exchange(index_, std::vector<Row>(2 * index_.size(), kNoRow));
  for (const Row row : old) {
    if (row != kNoRow) slot_of(boxes_of(row)) = row;
  }
}

std::size_t SokobanDistances::bytes_needed() const {
  // While the index grows, the old one and the new take three times its size.
  return ((pages_.size() + 1) * kPageWords * sizeof(std::uint16_t)) +
         (3 * index_.size() * sizeof(Row)) + (queue_.size() * sizeof(Visit));
}

}  // namespace mctsnet
