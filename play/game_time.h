// One player's time in a game over GTP, and the share of it that a move gets.
#pragma once

namespace mctsnet {

struct TimeRules {
  double main_seconds = 0;
  /// After the main time come periods of so long, each for so many stones. With no stones, the game
  /// is lost.
  double period_seconds = 0;
  int period_stones = 0;
  /// If so, what `time_left` calls stones are the periods that are left.
  bool is_japanese = false;
};

class GameTime {
 public:
  explicit GameTime(const TimeRules& rules) : rules_(rules) { restart(); }

  void restart();
  /// As the controller's `time_left` tells it: no stones in the main time.
  void set_left(double seconds, int stones);
  /// For a controller that does not tell.
  void spend(double seconds);

  /// For a move with so many empty points, in such doubt as games/clock.h has.
  double allowance(int empty_points, double doubt) const;

 private:
  TimeRules rules_;
  double seconds_ = 0;
  /// Those still to be played in this period; 0 in the main time.
  int stones_ = 0;
};

}  // namespace mctsnet
