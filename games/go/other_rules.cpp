#include "games/go/other_rules.h"

namespace mctsnet::go {
namespace {

/// Returns how many stones it has taken off.
int remove_group(Diagram& diagram, int row, int column, char mark) {
  if (std::min(row, column) < 0 || std::max(row, column) >= diagram.size) return 0;
  char& here = diagram.marks[(row * diagram.size) + column];
  if (here != mark) return 0;
  here = kEmptyMark;
  return 1 + remove_group(diagram, row - 1, column, mark) +
         remove_group(diagram, row + 1, column, mark) +
         remove_group(diagram, row, column - 1, mark) +
         remove_group(diagram, row, column + 1, mark);
}

Diagram stones_alone(const Referee& referee, StateView state, int mover) {
  Diagram diagram(referee.settings().size);
  diagram.marks = referee.diagram(state).marks;
  diagram.mover = mover;
  return diagram;
}

}  // namespace

Line afresh(const Referee& referee, StateView state, int mover) {
  Diagram diagram = stones_alone(referee, state, mover);
  if (mover == referee.mover(state)) diagram.ko = referee.diagram(state).ko;
  return Line::from(referee.set_up(diagram), diagram.stones());
}

std::optional<Line> after_suicide(const Referee& referee, StateView state, Action action) {
  const int player = referee.mover(state);
  Diagram diagram = stones_alone(referee, state, 1 - player);
  diagram.marks[action] = kStoneMarks[player];
  if (remove_group(diagram, action / diagram.size, action % diagram.size, kStoneMarks[player]) == 1)
    return std::nullopt;
  return Line::from(referee.set_up(diagram), diagram.stones());
}

}  // namespace mctsnet::go
