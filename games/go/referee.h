// What files need of the rules, whatever the board's size class, so that they are compiled once.
#pragma once

#include "games/go/diagram.h"
#include "games/go/settings.h"

namespace mctsnet::go {

enum class Verdict { kLegal, kOccupied, kSuicide, kKo, kSuperko };

enum class Ending { kNone, kTwoPasses, kPlyLimit, kRepetition };

class Referee {
 public:
  virtual ~Referee() = default;

  virtual const Settings& settings() const = 0;
  virtual State start() const = 0;
  /// Each stone counts as a ply. Throws InputError on a group without a liberty, or a false ko.
  virtual State set_up(const Diagram& diagram) const = 0;
  virtual Diagram diagram(StateView state) const = 0;

  virtual int mover(StateView state) const = 0;
  virtual Ending ending(StateView state) const = 0;
  virtual Verdict judge(StateView state, Action action) const = 0;
  virtual void play(StateRef state, Action action) const = 0;
  /// Black's area less White's and the komi.
  virtual double margin(StateView state) const = 0;
};

}  // namespace mctsnet::go
