#include "games/mnk/rules.h"

#include <algorithm>

#include "games/catalog.h"
#include "games/rules.h"
#include "games/square.h"

namespace mctsnet {
namespace {

/// Of the positions that a tablebase visits: about 10 ms, and what fits its default memory.
constexpr double kQuickPositions = 1e4;
constexpr double kFeasiblePositions = 1.5e7;
/// On a larger board hardly a game lasts until the tablebase can take over.
constexpr int kMostSolvableCells = 64;

/// The boards that can follow one with `empty` cells, if nobody wins.
double boards_to_come(int empty, int players) {
  double boards = 1;
  double at_ply = 1;
  for (int ply = 0; ply < empty; ++ply) {
    const int stones_of_mover = (ply / players) + 1;
    at_ply *= static_cast<double>(empty - ply) / stones_of_mover;
    boards += at_ply;
  }
  return boards;
}

/// Boards of up to `Capacity` cells, so that a small board makes a small state.
template <int Capacity>
class Mnk {
 public:
  struct Position {
    /// 0 for an empty cell, otherwise one more than the seat of its stone.
    std::array<std::uint8_t, Capacity> marks{};
    bool is_won = false;
    std::uint16_t stones = 0;
  };

  explicit Mnk(const MnkSettings& settings)
      : width_(settings.width),
        height_(settings.height),
        k_(settings.k),
        players_(settings.players) {}

  GameSpec spec() const {
    const int quick_from = first_ply_with(kQuickPositions);
    return {.name = "mnk",
            .variant = fmt::format("{}x{} k={} players={}", width_, height_, k_, players_),
            .players = players_,
            .actions = cells(),
            .planes = players_,
            .height = height_,
            .width = width_,
            .symmetries = board_symmetries(height_, width_),
            .max_plies = cells(),
            .win_draw_loss = players_ == 2,
            .has_solver = cells() <= kMostSolvableCells,
            .landmarks = {.opening_plies = std::min(players_, cells() / 4),
                          .exact_from_ply = quick_from,
                          .first_test_ply = quick_from,
                          .last_test_ply = cells() - 2,
                          .solvable_from_ply = first_ply_with(kFeasiblePositions)}};
  }

  static Position start() { return {}; }
  bool is_over(const Position& position) const {
    return position.is_won || position.stones == cells();
  }
  int mover(const Position& position) const { return position.stones % players_; }

  void list_actions(const Position& position, ActionList& actions) const {
    for (int cell = 0; cell < cells(); ++cell) {
      if (position.marks[cell] == 0) actions.push_back(cell);
    }
  }

  Action random_action(const Position& position, Rng& rng) const {
    Action cell = rng.below(cells());
    while (position.marks[cell] != 0) cell = rng.below(cells());
    return cell;
  }

  PlayerValues play(Position& position, Action cell) const {
    const int player = mover(position);
    position.marks[cell] = player + 1;
    ++position.stones;
    position.is_won = completes_row(position, cell);
    PlayerValues rewards{};
    if (position.is_won) {
      std::fill_n(rewards.begin(), players_, -1.0F / (players_ - 1));
      rewards[player] = 1;
    }
    return rewards;
  }

  void encode(const Position& position, std::span<float> planes) const {
    for (int cell = 0; cell < cells(); ++cell) {
      if (position.marks[cell] == 0) continue;
      const int turns_away = (position.marks[cell] - 1 + players_ - mover(position)) % players_;
      planes[(turns_away * cells()) + cell] = 1;
    }
  }

  /// The board as a number in base 5 while that fits, and a hash on larger boards.
  std::uint64_t key(const Position& position) const {
    constexpr int kDigitsInAWord = 27;
    std::uint64_t key = 0;
    for (int cell = 0; cell < cells(); ++cell) {
      if (cell >= kDigitsInAWord) key = mix_bits(key);
      key = (key * (kMaxPlayers + 1)) + position.marks[cell];
    }
    return key;
  }

  Position transform(const Position& position, int symmetry) const {
    Position image = position;
    for (int cell = 0; cell < cells(); ++cell) {
      image.marks[transform_action(cell, symmetry)] = position.marks[cell];
    }
    return image;
  }

  Action transform_action(Action cell, int symmetry) const {
    return transform_cell(cell, height_, width_, symmetry);
  }

  std::string action_text(const Position& /*position*/, Action cell) const {
    return cell_text(cell, width_);
  }

  Picture picture(const Position& position) const {
    std::string signs;
    for (int cell = 0; cell < cells(); ++cell) {
      signs += position.marks[cell] == 0 ? '.' : kSeatSigns[position.marks[cell] - 1];
    }
    return Picture::lettered(Picture::Style::kSigns, width_, signs);
  }

  std::string draw(const Position& position) const { return cells_text(picture(position)); }

 private:
  int cells() const { return width_ * height_; }

  int first_ply_with(double most_positions) const {
    int empty = 0;
    while (empty < cells() && boards_to_come(empty + 1, players_) <= most_positions) ++empty;
    return cells() - empty;
  }

  bool completes_row(const Position& position, int cell) const {
    const auto run = [&](int down, int right) {
      int length = 0;
      for (int row = (cell / width_) + down, column = (cell % width_) + right;
           row >= 0 && row < height_ && column >= 0 && column < width_ &&
           position.marks[(row * width_) + column] == position.marks[cell];
           row += down, column += right) {
        ++length;
      }
      return length;
    };
    const auto along = [&](int down, int right) {
      return run(-down, -right) + 1 + run(down, right) >= k_;
    };
    return along(0, 1) || along(1, 0) || along(1, 1) || along(1, -1);
  }

  int width_;
  int height_;
  int k_;
  int players_;
};

const bool registered = Games::add("mnk", [](const Config& config) {
  const MnkSettings settings{.width = config["width"].integer(1, MnkSettings::kMaxSide),
                             .height = config["height"].integer(1, MnkSettings::kMaxSide),
                             .k = config["k"].integer(2, MnkSettings::kMaxSide),
                             .players = config["players"].integer(2, kMaxPlayers)};
  if (settings.k > std::max(settings.width, settings.height)) {
    config["k"].fail(fmt::format("a row of {} does not fit on a board {} wide and {} high",
                                 settings.k, settings.width, settings.height));
  }
  return make_mnk(settings);
});

}  // namespace

GamePtr make_mnk(const MnkSettings& settings) {
  const auto [shorter, longer] = std::minmax(settings.width, settings.height);
  check(shorter >= 1 && longer <= MnkSettings::kMaxSide && settings.k >= 2 &&
            settings.k <= longer && settings.players >= 2 && settings.players <= kMaxPlayers,
        "the m,n,k settings are in range");
  constexpr int kSmall = 5 * 5;
  constexpr int kLarge = MnkSettings::kMaxSide * MnkSettings::kMaxSide;
  return shorter * longer <= kSmall ? make_game(Mnk<kSmall>(settings))
                                    : make_game(Mnk<kLarge>(settings));
}

}  // namespace mctsnet
