// Kalah, as a user would add it: with no solver, and with landmarks that say nothing of its size.
#pragma once

#include <numeric>

#include "games/rules.h"

namespace mctsnet {

class Kalah {
 public:
  struct Position {
    /// The first player's pits and store, and then the second's.
    std::array<std::uint8_t, 14> holes{};
    std::uint8_t mover = 0;
  };

  Kalah(int pits, int seeds) : pits_(pits), seeds_(seeds) {}

  GameSpec spec() const {
    return {.name = "kalah",
            .variant = fmt::format("{}x{}", pits_, seeds_),
            .actions = pits_,
            .planes = 1,
            .height = 2,
            .width = pits_ + 1,
            .max_plies = 400,
            .win_draw_loss = true,
            .landmarks = {.opening_plies = 2, .last_test_ply = 2 * pits_}};
  }

  Position start() const {
    Position position;
    for (const int seat : {0, 1}) std::fill_n(&position.holes[first_of(seat)], pits_, seeds_);
    return position;
  }

  bool is_over(const Position& position) const {
    return seeds_in(position, 0, pits_) == 0 || seeds_in(position, 1, pits_) == 0;
  }
  static int mover(const Position& position) { return position.mover; }

  void list_actions(const Position& position, ActionList& actions) const {
    for (int pit = 0; pit < pits_; ++pit) {
      if (position.holes[first_of(position.mover) + pit] > 0) actions.push_back(pit);
    }
  }

  PlayerValues play(Position& position, Action pit) const {
    auto& holes = position.holes;
    const int store = first_of(position.mover) + pits_;
    int at = first_of(position.mover) + pit;
    for (int seeds = std::exchange(holes[at], 0); seeds > 0; --seeds) {
      at = (at + 1) % first_of(2);
      if (at == first_of(1 - position.mover) + pits_) at = first_of(position.mover);
      ++holes[at];
    }
    if (at >= store - pits_ && at < store && holes[at] == 1 && holes[(2 * pits_) - at] > 0)
      holes[store] += std::exchange(holes[at], 0) + std::exchange(holes[(2 * pits_) - at], 0);
    if (at != store) position.mover = 1 - position.mover;
    if (!is_over(position)) return {};
    const int lead = seeds_in(position, 0, pits_ + 1) - seeds_in(position, 1, pits_ + 1);
    return zero_sum(0, (lead > 0) - (lead < 0));
  }

  void encode(const Position& position, std::span<float> planes) const {
    for (int hole = 0; hole < first_of(2); ++hole)
      planes[hole] = position.holes[(first_of(position.mover) + hole) % first_of(2)] / 8.0F;
  }

  static std::uint64_t key(const Position& position) {
    std::uint64_t bits = position.mover;
    for (const std::uint8_t seeds : position.holes) bits = mix_bits(mix_bits(bits) + seeds);
    return bits;
  }

  static std::string action_text(const Position& /*position*/, Action pit) {
    return std::to_string(pit + 1);
  }

  static std::string draw(const Position& position) {
    std::string text;
    for (const std::uint8_t seeds : position.holes) text += fmt::format("{} ", seeds);
    return text + '\n';
  }

 private:
  int first_of(int seat) const { return seat * (pits_ + 1); }
  int seeds_in(const Position& position, int seat, int holes) const {
    const auto own = std::span(position.holes).subspan(first_of(seat), holes);
    return std::accumulate(own.begin(), own.end(), 0);
  }

  int pits_;
  int seeds_;
};

}  // namespace mctsnet
