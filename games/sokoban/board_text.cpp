#include "games/sokoban/board_text.h"

#include <algorithm>
#include <utility>

#include "core/error.h"
#include "games/puzzle.h"
#include "games/sokoban/run_length.h"

namespace mctsnet {
namespace {

using Cell = SokobanPosition::Cell;

constexpr std::size_t kMaxSide = SokobanPosition::kMaxSide;
/// Leaves room for the margins and row ends of any level that fits.
constexpr std::size_t kMaxLineSigns = 4 * SokobanPosition::kCapacity;

char usual_sign(char letter) {
  constexpr std::string_view kOthers = "-_pPbB";
  constexpr std::string_view kUsual = "  @+$*";
  if (kSokobanRowLetters.find(letter) == std::string_view::npos) {
    if (letter == '\t') throw InputError("a tab in a board has no width; use spaces");
    if (letter < ' ' || letter > '~') throw InputError("a board has a sign that is not ASCII");
    throw InputError("'{}' is none of a board's signs: # @ + $ * . - _ and space", letter);
  }
  const std::size_t other = kOthers.find(letter);
  return other == std::string_view::npos ? letter : kUsual[other];
}

struct Grid {
  int height = 0;
  int width = 0;
  std::string signs;

  std::vector<Cell> cells_with(std::string_view wanted) const {
    std::vector<Cell> cells;
    for (std::size_t cell = 0; cell < signs.size(); ++cell) {
      if (wanted.find(signs[cell]) != std::string_view::npos) cells.push_back(cell);
    }
    return cells;
  }

  /// Whether every way from `start` to the edge crosses a wall.
  bool encloses(int start) const {
    std::vector<bool> is_seen(signs.size());
    for (std::vector<int> open{start}; !open.empty();) {
      const int cell = open.back();
      open.pop_back();
      if (signs[cell] == '#' || is_seen[cell]) continue;
      is_seen[cell] = true;
      const int row = cell / width;
      const int column = cell % width;
      if (row == 0 || row == height - 1 || column == 0 || column == width - 1) return false;
      for (Action direction = 0; direction < kDirections; ++direction) {
        open.push_back(cell + cell_step(direction, width));
      }
    }
    return true;
  }

  /// Makes a wall of each box on a goal that walls, edges and such boxes hold both ways.
  void wall_in_frozen_boxes() {
    std::string held = signs;
    const auto is_solid = [&](int row, int column) {
      return row < 0 || row >= height || column < 0 || column >= width ||
             held[(row * width) + column] == '#' || held[(row * width) + column] == '*';
    };
    for (bool has_freed = true; std::exchange(has_freed, false);) {
      for (const int cell : cells_with("*")) {
        const int row = cell / width;
        const int column = cell % width;
        if (held[cell] != '*' || ((is_solid(row - 1, column) || is_solid(row + 1, column)) &&
                                  (is_solid(row, column - 1) || is_solid(row, column + 1))))
          continue;
        held[cell] = ' ';
        has_freed = true;
      }
    }
    for (const int cell : cells_with("*")) {
      if (held[cell] == '*') signs[cell] = '#';
    }
  }
};

Grid without_margins(const std::vector<std::string>& rows) {
  std::size_t left = kMaxSide;
  std::size_t right = 0;
  for (const std::string& row : rows) {
    left = std::min(left, row.find_first_not_of(' '));
    right = std::max(right, row.size());
  }
  if (right == 0) throw InputError("the board is empty");
  Grid grid{.height = static_cast<int>(rows.size()), .width = static_cast<int>(right - left)};
  for (std::string row : rows) {
    row.resize(right, ' ');
    grid.signs += row.substr(left);
  }
  return grid;
}

}  // namespace

void SokobanBoardReader::add_line(std::string_view line) {
  std::string signs = expand_runs(line, kMaxLineSigns);
  std::ranges::transform(signs, signs.begin(), usual_sign);
  for (std::string_view rest = signs; !rest.empty();) {
    const std::string_view row = rest.substr(0, rest.find('|'));
    rest.remove_prefix(std::min(row.size() + 1, rest.size()));
    if (row.find_first_of("#*") == std::string_view::npos)
      throw InputError("a row of the board has no wall");
    rows_.emplace_back(row.substr(0, row.find_last_not_of(' ') + 1));
    if (rows_.size() > kMaxSide || rows_.back().size() > kMaxSide) {
      throw InputError("the level is beyond the limit of {} rows or columns", kMaxSide);
    }
  }
}

SokobanPosition SokobanBoardReader::position() const {
  Grid grid = without_margins(rows_);
  const std::vector<Cell> players = grid.cells_with("@+");
  if (players.size() != 1)
    throw InputError("the level needs one player, but has {}", players.size());
  if (SokobanPosition::fits(grid.height, grid.width, 1) && !grid.encloses(players[0]))
    grid.wall_in_frozen_boxes();
  const std::vector<Cell> boxes = grid.cells_with("$*");
  const std::vector<Cell> goals = grid.cells_with(".*+");
  if (boxes.empty() || boxes.size() != goals.size()) {
    throw InputError("the level needs as many goals as boxes, and at least one, but has {} and {}",
                     goals.size(), boxes.size());
  }
  if (!SokobanPosition::fits(grid.height, grid.width, std::ssize(boxes))) {
    throw InputError(
        "the level is too large: width {} * height {} + {} * boxes {} is beyond the limit of {}",
        grid.width, grid.height, SokobanPosition::kCellsPerBox, boxes.size(),
        SokobanPosition::kCapacity);
  }
  if (!grid.encloses(players[0])) throw InputError("the level's walls do not enclose the player");

  SokobanPosition level(grid.height, grid.width, goals, boxes, players[0]);
  for (int cell = 0; cell < level.cells(); ++cell) {
    if (grid.signs[cell] != '#') level.add_floor(cell);
  }
  return level;
}

std::string sokoban_board_text(const SokobanPosition& position) {
  std::string text;
  for (int cell = 0; cell < position.cells(); ++cell) {
    const std::string_view signs = position.has_goal(cell) ? ".*+" : " $@";
    const int occupant = cell == position.player() ? 2 : position.has_box(cell) ? 1 : 0;
    text += position.is_floor(cell) ? signs[occupant] : '#';
    if (cell % position.width() == position.width() - 1) text += '\n';
  }
  return text;
}

}  // namespace mctsnet
