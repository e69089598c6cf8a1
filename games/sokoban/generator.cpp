#include "games/sokoban/generator.h"

#include <cstdlib>
#include <utility>
#include <vector>

#include "games/puzzle.h"

namespace mctsnet {
namespace {

using Cell = SokobanPosition::Cell;

constexpr int kMaxCells = kMaxGeneratedSize * kMaxGeneratedSize;
constexpr double kTurnChance = 0.35;
constexpr int kScramblesPerRoom = 40;
/// Chosen so that solutions are about as long as Boxoban's.
constexpr int kScorePerSquaredBox = 14;
constexpr int kHaulsPerBox = 6;
constexpr double kPullOnChance = 0.6;

/// What the walk clears around each of its cells: two bars, two bends and a block.
constexpr std::array<std::array<Square, 3>, 5> kBrushes{{{{{0, -1}, {0, 1}, {0, 0}}},
                                                         {{{-1, 0}, {1, 0}, {0, 0}}},
                                                         {{{0, -1}, {1, 0}, {0, 0}}},
                                                         {{{0, 1}, {1, 0}, {0, 0}}},
                                                         {{{0, -1}, {1, 0}, {1, -1}}}}};

/// The cells of a connected floor, ascending.
std::vector<Cell> carve_room(int size, Rng& rng) {
  const auto inside = [size](Square from, Square step) {
    return Square{std::clamp(from.row + step.row, 1, size - 2),
                  std::clamp(from.column + step.column, 1, size - 2)};
  };
  std::array<bool, kMaxCells> is_floor{};
  Square walker{1 + rng.below(size - 2), 1 + rng.below(size - 2)};
  Action direction = rng.below(kDirections);
  for (int step = 0; step < 10 * size / 3; ++step) {
    if (rng.uniform() < kTurnChance) direction = rng.below(kDirections);
    walker = inside(walker, kDirectionSteps[direction]);
    is_floor[(walker.row * size) + walker.column] = true;
    for (const Square offset : kBrushes[rng.below(kBrushes.size())]) {
      const Square square = inside(walker, offset);
      is_floor[(square.row * size) + square.column] = true;
    }
  }
  std::vector<Cell> floor;
  for (int cell = 0; cell < size * size; ++cell) {
    if (is_floor[cell]) floor.push_back(cell);
  }
  return floor;
}

/// Play backwards from a solved level.
class Scramble {
 public:
  Scramble(int size, std::span<const Cell> floor, std::span<const Cell> goals, int player)
      : size_(size),
        floor_(floor),
        goals_(goals),
        boxes_(goals.begin(), goals.end()),
        player_(player) {
    for (const Cell cell : floor) is_free_[cell] = true;
    for (const Cell cell : goals) is_free_[cell] = false;
  }

  /// Undoing them solves the level.
  int moves() const { return moves_; }

  /// Walks to some box and pulls it one cell or more. False if none can be pulled.
  bool haul(Rng& rng) {
    const std::array<std::int16_t, kMaxCells> walks = walking_distances();
    ActionList hauls;
    for (int haul = 0; haul < std::ssize(boxes_) * kDirections; ++haul) {
      const int step = cell_step(haul % kDirections, size_);
      const int beside = boxes_[haul / kDirections] + step;
      if (walks[beside] >= 0 && is_free_[beside + step]) hauls.push_back(haul);
    }
    if (hauls.empty()) return false;

    const int chosen = hauls[rng.below(hauls.size())];
    const int box = chosen / kDirections;
    const int step = cell_step(chosen % kDirections, size_);
    player_ = boxes_[box] + step;
    moves_ += walks[player_];
    is_free_[boxes_[box]] = true;
    do {
      boxes_[box] = player_;
      player_ += step;
      ++moves_;
    } while (is_free_[player_ + step] && rng.uniform() < kPullOnChance);
    is_free_[boxes_[box]] = false;
    if (std::exchange(last_box_, box) != box) ++changes_of_box_;
    return true;
  }

  /// Walks to any cell in reach but a goal, so that the first push is not given away.
  void wander(int max_moves, Rng& rng) {
    const std::array<std::int16_t, kMaxCells> walks = walking_distances();
    ActionList ends;
    for (const Cell cell : floor_) {
      if (walks[cell] >= 0 && moves_ + walks[cell] <= max_moves && !is_goal(cell)) {
        ends.push_back(cell);
      }
    }
    player_ = ends[rng.below(ends.size())];
    moves_ += walks[player_];
  }

  /// Higher for a level that is likely to be harder; 0 while anything stands on a goal.
  int score() const {
    if (is_goal(player_)) return 0;
    int displacement = 0;
    for (std::size_t box = 0; box < boxes_.size(); ++box) {
      if (is_goal(boxes_[box])) return 0;
      displacement += std::abs((boxes_[box] / size_) - (goals_[box] / size_)) +
                      std::abs((boxes_[box] % size_) - (goals_[box] % size_));
    }
    return changes_of_box_ * displacement;
  }

  SokobanPosition position() const {
    SokobanPosition level(size_, size_, goals_, boxes_, player_);
    for (const Cell cell : floor_) level.add_floor(cell);
    return level;
  }

 private:
  bool is_goal(int cell) const { return std::ranges::count(goals_, cell) != 0; }

  /// From the player; negative for a cell out of reach.
  std::array<std::int16_t, kMaxCells> walking_distances() const {
    std::array<std::int16_t, kMaxCells> distances;
    distances.fill(-1);
    distances[player_] = 0;
    ActionList queue;
    queue.push_back(player_);
    for (int head = 0; head < queue.size(); ++head) {
      for (Action direction = 0; direction < kDirections; ++direction) {
        const int next = queue[head] + cell_step(direction, size_);
        if (!is_free_[next] || distances[next] >= 0) continue;
        distances[next] = distances[queue[head]] + 1;
        queue.push_back(next);
      }
    }
    return distances;
  }

  int size_;
  std::span<const Cell> floor_;
  std::span<const Cell> goals_;
  /// In the order of the goals that they left.
  std::vector<Cell> boxes_;
  std::array<bool, kMaxCells> is_free_{};
  int player_;
  int moves_ = 0;
  int last_box_ = -1;
  int changes_of_box_ = 0;
};

}  // namespace

SokobanPosition generate_sokoban_level(int size, int boxes, int max_moves, std::uint64_t seed) {
  check(size >= kMinGeneratedSize && size <= kMaxGeneratedSize && boxes >= 1 &&
            boxes <= most_generated_boxes(size) && max_moves >= 10 * boxes,
        "such a level can be generated");
  Rng rng(seed);
  // The demand eases with each room that fails it, since a small board may never meet it.
  for (int least_score = kScorePerSquaredBox * boxes * boxes;; least_score = least_score * 9 / 10) {
    std::vector<Cell> floor = carve_room(size, rng);
    const int cells = std::ssize(floor);
    if (cells <= 2 * boxes) continue;
    for (int goal = 0; goal < boxes; ++goal) {
      std::swap(floor[goal], floor[goal + rng.below(cells - goal)]);
    }

    std::optional<Scramble> best;
    for (int attempt = 0; attempt < kScramblesPerRoom; ++attempt) {
      Scramble scramble(size, floor, std::span(floor).first(boxes),
                        floor[boxes + rng.below(cells - boxes)]);
      for (int haul = 0; haul < kHaulsPerBox * boxes; ++haul) {
        if (!scramble.haul(rng) || scramble.moves() > max_moves) break;
        if (scramble.score() > (best ? best->score() : 0)) best = scramble;
      }
    }
    if (!best || best->score() < least_score) continue;
    best->wander(max_moves, rng);
    return best->position();
  }
}

}  // namespace mctsnet
