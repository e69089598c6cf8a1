#include "games/sokoban/board_text.h"

#include <algorithm>

#include "core/error.h"
#include "games/puzzle.h"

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

/// Consumes `text` up to the ')' that closes this depth, or to its end at depth 0.
std::string expand_runs(std::string_view& text, int depth) {
  if (depth > SokobanBoardReader::kMaxNesting) {
    throw InputError("runs are nested more than {} deep", SokobanBoardReader::kMaxNesting);
  }
  std::string signs;
  while (!text.empty() && text.front() != ')') {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    std::size_t count = digits == 0 ? 1 : 0;
    for (const char digit : text.substr(0, digits)) {
      count = std::min((10 * count) + (digit - '0'), kMaxLineSigns + 1);
    }
    if (count == 0) throw InputError("a run has the length 0");
    if (digits == text.size() || text[digits] == ')') {
      throw InputError("a run's length is followed by nothing to repeat");
    }
    const char letter = text[digits];
    text.remove_prefix(digits + 1);
    const std::string run =
        letter == '(' ? expand_runs(text, depth + 1) : std::string(1, usual_sign(letter));
    if (run.empty()) throw InputError("a pair of brackets is empty");
    if (signs.size() + (count * run.size()) > kMaxLineSigns) {
      throw InputError("a line of a board is longer than the limit of {} signs", kMaxLineSigns);
    }
    for (; count > 0; --count) signs += run;
  }
  if (text.empty() != (depth == 0)) throw InputError("the brackets of a run do not match");
  if (depth > 0) text.remove_prefix(1);
  return signs;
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
  const std::string signs = expand_runs(line, 0);
  for (std::string_view rest = signs; !rest.empty();) {
    const std::string_view row = rest.substr(0, rest.find('|'));
    rest.remove_prefix(std::min(row.size() + 1, rest.size()));
    if (row.find('#') == std::string_view::npos) throw InputError("a row of the board has no wall");
    rows_.emplace_back(row.substr(0, row.find_last_not_of(' ') + 1));
    if (rows_.size() > kMaxSide || rows_.back().size() > kMaxSide) {
      throw InputError("the level is beyond the limit of {} rows or columns", kMaxSide);
    }
  }
}

SokobanPosition SokobanBoardReader::position() const {
  const Grid grid = without_margins(rows_);
  const std::vector<Cell> players = grid.cells_with("@+");
  const std::vector<Cell> boxes = grid.cells_with("$*");
  const std::vector<Cell> goals = grid.cells_with(".*+");
  if (players.size() != 1)
    throw InputError("the level needs one player, but has {}", players.size());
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
