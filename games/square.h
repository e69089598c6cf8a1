// Cells of a rectangular board, numbered by rows, and the symmetries that move them.
#pragma once

#include <string>
#include <utility>

namespace mctsnet {

struct Square {
  int row = 0;
  int column = 0;

  bool operator==(const Square&) const = default;
};

/// A square board has all 8. Any other keeps its shape under the first 4.
constexpr int board_symmetries(int height, int width) { return height == width ? 8 : 4; }

/// Bit 0 of `symmetry` mirrors the columns, then bit 1 the rows, then bit 2 transposes.
constexpr Square transform_square(Square square, int height, int width, int symmetry) {
  if ((symmetry & 1) != 0) square.column = width - 1 - square.column;
  if ((symmetry & 2) != 0) square.row = height - 1 - square.row;
  if ((symmetry & 4) != 0) std::swap(square.row, square.column);
  return square;
}

/// The same for a cell's number. A transposed board is `height` wide.
constexpr int transform_cell(int cell, int height, int width, int symmetry) {
  const Square image = transform_square({cell / width, cell % width}, height, width, symmetry);
  return (image.row * ((symmetry & 4) != 0 ? height : width)) + image.column;
}

/// Such as "d3", with row 1 on top.
inline std::string cell_text(int cell, int width) {
  return static_cast<char>('a' + (cell % width)) + std::to_string((cell / width) + 1);
}

}  // namespace mctsnet
