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

/// "B+3.5", "W+2" or "0", from Black's lead.
std::string margin_text(double margin);

/// With a note of a ko or a pass.
Picture picture_of(const Diagram& diagram);

/// The rows from the top, the mover, and any ko or pass: ".X./X.X/OX. w pass".
std::string diagram_text(const Diagram& diagram);
/// The inverse, in either letter case. Throws InputError.
Diagram parse_diagram(std::string_view text, int size);

}  // namespace mctsnet::go
