// A position without its history, as people see and write it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "games/go/settings.h"

namespace mctsnet::go {

inline constexpr char kEmptyMark = '.';
/// By colour.
inline constexpr std::string_view kStoneMarks = "XO";

struct Diagram {
  explicit Diagram(int lines) : size(lines), marks(lines * lines, kEmptyMark) {}

  int stones() const;

  int size;
  /// One for each cell.
  std::string marks;
  int mover = kBlack;
  /// The cell where the mover may not retake a ko.
  std::optional<int> ko;
  bool follows_pass = false;
};

/// As in GTP: "D4" or "pass".
std::string vertex_text(Action action, int size);

/// The board with its coordinates, and a line for a ko or a pass.
std::string draw_diagram(const Diagram& diagram);

/// The rows from the top, the mover, and any ko or pass: ".X./X.X/OX. w pass".
std::string diagram_text(const Diagram& diagram);
/// The inverse, in either letter case. Throws InputError.
Diagram parse_diagram(std::string_view text, int size);

}  // namespace mctsnet::go
