// A board as people see it, from which the terminal and SVG each draw their own.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mctsnet {

/// By seat.
inline constexpr std::string_view kSeatSigns = "XOYZ";

struct Picture {
  enum class Style {
    /// Signs in squares, with '#' for a wall.
    kSigns,
    /// The same, but an empty square shows its number.
    kNumbered,
    /// Red and yellow discs in a rack.
    kRack,
    /// Black and white discs in squares.
    kDiscs,
    /// Black and white stones on the crossings of lines.
    kStones,
    /// Each row is half a cell to the right of the one above.
    kHexagons,
    /// Sokoban's signs.
    kWarehouse,
  };

  Style style = Style::kSigns;
  int width = 1;
  /// By rows from the top: '.' if empty, a seat's sign, or one of the game's own.
  std::string cells;
  /// Empty where moves do not name them.
  std::vector<std::string> columns;
  std::vector<std::string> rows;
  /// What the cells do not show, such as a ko.
  std::string note;
  /// What the signs stand for, where that is not plain.
  std::string_view legend;

  int height() const { return static_cast<int>(cells.size()) / width; }

  /// From lines of equal length, each with its line end.
  static Picture of_lines(Style style, std::string_view lines);
  /// With the coordinates of `cell_text`.
  static Picture lettered(Style style, int width, std::string cells);
};

/// The cells alone, with a space between them.
std::string cells_text(const Picture& picture);

enum class Colours { kPlain, kTerminal };

/// What a seat's pieces are called in a drawing: "Black", "Red", or else its sign.
std::string seat_name(Picture::Style style, int seat);

/// With coordinates and the note.
std::string board_text(const Picture& picture, Colours colours = Colours::kPlain);

}  // namespace mctsnet
