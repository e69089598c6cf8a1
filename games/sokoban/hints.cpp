#include "games/sokoban/hints.h"

#include <algorithm>
#include <array>

#include "games/puzzle.h"
#include "games/sokoban/rules.h"

namespace mctsnet {
namespace {

constexpr int kFirstWalkPlane = Sokoban::kPlanes;
constexpr int kNearestGoalPlane = kFirstWalkPlane + kDirections;
constexpr int kGoalSharePlane = kNearestGoalPlane + 1;
constexpr float kFading = 0.9F;

class HintWriter {
 public:
  HintWriter(std::span<float> planes, int size) : planes_(planes), size_(size) {}

  void write() const {
    const std::span<float> goals = plane(Sokoban::kGoalPlane);
    const auto goal_count = static_cast<float>(std::ranges::count(goals, 1));
    for (int cell = 0; cell < size_ * size_; ++cell) {
      if (plane(Sokoban::kPlayerPlane)[cell] != 0) write_walks(cell);
      if (goals[cell] != 0 && is_floor(cell)) write_pulls(cell, 1 / goal_count);
    }
  }

 private:
  std::span<float> plane(int index) const {
    const std::ptrdiff_t cells = std::ptrdiff_t{size_} * size_;
    return planes_.subspan(index * cells, cells);
  }
  /// A world model's planes may have floor on the edge.
  bool is_floor(int cell) const {
    return cell >= 0 && cell < size_ * size_ && plane(Sokoban::kWallPlane)[cell] == 0;
  }

  /// Breadth first. `arrive` hears of each step of a shortest way.
  void spread(int start, const auto& can_enter, const auto& arrive) const {
    std::array<float, kMaxActions> closeness{};
    ActionList open;
    open.push_back(start);
    closeness[start] = 1;
    for (int head = 0; head < open.size(); ++head) {
      const int from = open[head];
      const float onward = kFading * closeness[from];
      for (Action direction = 0; direction < kDirections; ++direction) {
        const int step = cell_step(direction, size_);
        const int to = from + step;
        if (!is_floor(to) || closeness[to] > onward || !can_enter(to, step)) continue;
        arrive(from, direction, to, onward, closeness[to] == 0);
        if (closeness[to] == 0) open.push_back(to);
        closeness[to] = onward;
      }
    }
  }

  void write_walks(int player) const {
    spread(
        player, [&](int to, int /*step*/) { return plane(Sokoban::kBoxPlane)[to] == 0; },
        [&](int from, Action direction, int to, float closeness, bool /*is_first*/) {
          for (Action first = 0; first < kDirections; ++first) {
            const std::span<float> walks = plane(kFirstWalkPlane + first);
            if (from == player ? first == direction : walks[from] != 0) walks[to] = closeness;
          }
        });
  }

  void write_pulls(int goal, float share) const {
    const auto note = [&](int cell, float closeness) {
      float& nearest = plane(kNearestGoalPlane)[cell];
      nearest = std::max(nearest, closeness);
      plane(kGoalSharePlane)[cell] += share;
    };
    note(goal, 1);
    spread(
        goal, [&](int to, int step) { return is_floor(to + step); },
        [&](int /*from*/, Action /*direction*/, int to, float closeness, bool is_first) {
          if (is_first) note(to, closeness);
        });
  }

  std::span<float> planes_;
  int size_;
};

}  // namespace

Hints sokoban_hints(int size) {
  return {.planes = kGoalSharePlane + 1 - Sokoban::kPlanes,
          .write = [size](std::span<float> planes) { HintWriter(planes, size).write(); }};
}

}  // namespace mctsnet
