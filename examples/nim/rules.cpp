// Nim: a move takes any number of stones from one heap, and whoever takes the last stone wins.
// docs/adding-a-game.md goes through this file.
#include "games/rules.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include "games/catalog.h"
#include "games/square.h"

namespace mctsnet {
namespace {

constexpr int kMaxHeaps = 7;
constexpr int kMaxStones = 9;

class Nim {
 public:
  struct Position {
    std::array<std::uint8_t, kMaxHeaps> heaps{};
    std::uint8_t mover = 0;
  };

  explicit Nim(const std::vector<int>& heaps)
      : width_(static_cast<int>(heaps.size())), height_(std::ranges::max(heaps)) {
    for (int heap = 0; heap < width_; ++heap) start_.heaps.at(heap) = heaps[heap];
  }

  GameSpec spec() const {
    const int stones = std::accumulate(start_.heaps.begin(), start_.heaps.end(), 0);
    std::string sizes;
    for (int heap = 0; heap < width_; ++heap) sizes += std::to_string(start_.heaps[heap]);
    return {.name = "nim",
            .variant = sizes,
            .actions = cells(),
            .planes = 1,
            .height = height_,
            .width = width_,
            .max_plies = stones,
            .win_draw_loss = true,
            .landmarks = {.opening_plies = std::min(2, width_ - 1), .last_test_ply = stones / 2}};
  }

  Position start() const { return start_; }
  static bool is_over(Position position) { return std::ranges::max(position.heaps) == 0; }
  static int mover(Position position) { return position.mover; }

  void list_actions(Position position, ActionList& actions) const {
    for (int cell = 0; cell < cells(); ++cell) {
      if (has_stone(position, cell)) actions.push_back(cell);
    }
  }

  PlayerValues play(Position& position, Action cell) const {
    const int player = position.mover;
    position.heaps[cell % width_] -= (cell / width_) + 1;
    position.mover = 1 - player;
    return is_over(position) ? zero_sum(player, 1) : PlayerValues{};
  }

  void encode(Position position, std::span<float> planes) const {
    for (int cell = 0; cell < cells(); ++cell) planes[cell] = has_stone(position, cell) ? 1 : 0;
  }

  static std::uint64_t key(Position position) { return std::bit_cast<std::uint64_t>(position); }

  std::string action_text(Position /*position*/, Action cell) const {
    return cell_text(cell, width_);
  }

  std::string draw(Position position) const {
    std::string text;
    for (int heap = 0; heap < width_; ++heap) {
      text += fmt::format("{:c} {}\n", 'a' + heap, std::string(position.heaps[heap], '|'));
    }
    return text;
  }

 private:
  // A column for each heap. The cell in row n, counted from 1, is the move that takes n stones.
  int cells() const { return width_ * height_; }
  bool has_stone(Position position, int cell) const {
    return cell / width_ < position.heaps[cell % width_];
  }

  int width_;
  int height_;
  Position start_;
};

const bool registered = Games::add("nim", [](const Config& config) {
  std::vector<int> heaps;
  for (const Config& heap : config["heaps"].items()) heaps.push_back(heap.integer(1, kMaxStones));
  if (heaps.empty() || heaps.size() > kMaxHeaps) {
    config["heaps"].fail(fmt::format("expected 1 to {} heaps", kMaxHeaps));
  }
  return make_game(Nim(heaps));
});

}  // namespace
}  // namespace mctsnet
