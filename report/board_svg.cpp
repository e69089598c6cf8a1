#include "report/board_svg.h"

#include <algorithm>
#include <array>

#include "core/files.h"
#include "core/strings.h"
#include "report/table.h"

namespace mctsnet {
namespace {

using Style = Picture::Style;

constexpr int kCellSide = 40;
constexpr int kHalfCell = kCellSide / 2;
/// Of regular hexagons that are kCellSide wide.
constexpr int kHexagonRise = 35;
constexpr int kLabelRoom = 32;

/// No other picture's first element ends so.
constexpr std::string_view kBoardStyle =
    R"(font-family="sans-serif" font-size="16" text-anchor="middle"><rect )";

std::string svg_element(int width, int height, const std::string& content) {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" {3})"
                     R"(width="{0}" height="{1}" fill="#fff"/>{2}</svg>)",
                     width, height, content, kBoardStyle);
}

std::string drawing_svg(const std::string& drawing) {
  constexpr int kLetterWidth = 10;
  constexpr int kLineHeight = 22;
  std::string content;
  int width = 20;
  int lines = 0;
  for (const std::string& line : detail::split(drawing, '\n')) {
    content += fmt::format(R"(<text x="10" y="{}" text-anchor="start" font-family="monospace" )"
                           R"(style="white-space:pre">{}</text>)",
                           ++lines * kLineHeight, detail::xml_text(line));
    width = std::max(width, static_cast<int>(line.size()));
  }
  return svg_element((width + 2) * kLetterWidth, lines * kLineHeight, content);
}

class BoardPainter {
 public:
  explicit BoardPainter(const Picture& picture)
      : picture_(picture),
        columns_(picture.width),
        rows_(picture.height()),
        slants_(picture.style == Style::kHexagons) {}

  std::string paint(const std::string& cells_before) {
    paint_ground();
    for (int column = 0; column < std::ssize(picture_.columns); ++column) {
      label({centre(0, column).x, 18}, picture_.columns[column]);
    }
    for (int row = 0; row < std::ssize(picture_.rows); ++row) {
      label({centre(row, 0).x - 37, centre(row, 0).y + 6}, picture_.rows[row]);
    }
    for (int cell = 0; cell < columns_ * rows_; ++cell) {
      const Point at = centre(cell / columns_, cell % columns_);
      const char sign = picture_.cells[cell];
      paint_cell(at, sign, cell);
      if (has_discs() && sign != '.' && !cells_before.empty() && cells_before[cell] == '.') {
        disc(at, 5, "#00bcd4");
      }
    }
    const Point last = centre(rows_ - 1, columns_ - 1);
    const int width = last.x + kLabelRoom;
    const int height = last.y + kLabelRoom + (picture_.note.empty() ? 0 : 12);
    if (!picture_.note.empty()) label({width / 2, height - 6}, picture_.note);
    return svg_element(width, height, content_);
  }

  std::array<int, 2> place_of(int cell) const {
    const Point at = centre(cell / columns_, cell % columns_);
    return {at.x, at.y};
  }

 private:
  struct Point {
    int x = 0;
    int y = 0;
  };

  bool has_discs() const {
    return picture_.style != Style::kSigns && picture_.style != Style::kNumbered &&
           picture_.style != Style::kWarehouse;
  }

  Point centre(int row, int column) const {
    const int left = (picture_.rows.empty() ? 12 : kLabelRoom) + kHalfCell;
    const int top = (picture_.columns.empty() ? 12 : kLabelRoom) + kHalfCell;
    return {left + (column * kCellSide) + (slants_ ? row * kHalfCell : 0),
            top + (row * (slants_ ? kHexagonRise : kCellSide))};
  }

  void paint_ground() {
    if (slants_) return paint_hexagons();
    const Style style = picture_.style;
    const auto [x, y] = centre(0, 0);
    content_ += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="{}"/>)",
                            x - kHalfCell, y - kHalfCell, columns_ * kCellSide, rows_ * kCellSide,
                            style == Style::kRack     ? "#27549c"
                            : style == Style::kDiscs  ? "#2e7d4f"
                            : style == Style::kStones ? "#e3bd75"
                                                      : "#f6f3ec");
    if (style == Style::kRack) return;
    // Stones lie on the lines, and all else between them.
    const int outset = style == Style::kStones ? 0 : 1;
    const Point corner{x - (outset * kHalfCell), y - (outset * kHalfCell)};
    std::string lines;
    for (int row = 0; row < rows_ + outset; ++row) {
      lines += fmt::format("M{} {}h{}", corner.x, corner.y + (row * kCellSide),
                           (columns_ - 1 + outset) * kCellSide);
    }
    for (int column = 0; column < columns_ + outset; ++column) {
      lines += fmt::format("M{} {}v{}", corner.x + (column * kCellSide), corner.y,
                           (rows_ - 1 + outset) * kCellSide);
    }
    content_ += fmt::format(R"(<path d="{}" stroke="#0008"/>)", lines);
  }

  /// Black's edges are the top and the bottom.
  void paint_hexagons() {
    const Point first = centre(0, 0);
    const Point foot = centre(rows_ - 1, 0);
    content_ += fmt::format(R"(<path d="M{} {}h{}M{} {}h{}" stroke="#222" stroke-width="16"/>)",
                            first.x - kHalfCell, first.y - 19, columns_ * kCellSide,
                            foot.x - kHalfCell, foot.y + 19, columns_ * kCellSide);
    std::string outlines;
    for (int cell = 0; cell < columns_ * rows_; ++cell) {
      const auto [x, y] = centre(cell / columns_, cell % columns_);
      outlines += fmt::format("M{} {}l20 11v24l-20 11-20-11v-24z", x, y - 23);
    }
    content_ += fmt::format(R"(<path d="{}" fill="#e3bd75" stroke="#654"/>)", outlines);
  }

  void paint_cell(Point at, char sign, int cell) {
    constexpr std::array kSeatColours{"#c62828", "#1565c0", "#2e7d32", "#8e24aa"};
    if (sign == '#') {
      square(at, kHalfCell, "#555");
    } else if (picture_.style == Style::kRack) {
      disc(at, 17, sign == '.' ? "#fff" : sign == 'X' ? "#d9352b" : "#f7d038");
    } else if (picture_.style == Style::kWarehouse) {
      paint_warehouse(at, sign);
    } else if (sign == '.') {
      if (picture_.style == Style::kNumbered) label({at.x, at.y + 6}, std::to_string(cell), "#aaa");
    } else if (has_discs()) {
      disc(at, 17, sign == 'X' ? "#222" : "#fff");
    } else {
      const std::size_t seat = kSeatSigns.find(sign);
      content_ += fmt::format(R"(<text x="{}" y="{}" font-size="28" fill="{}">{}</text>)", at.x,
                              at.y + 10, seat < kSeatColours.size() ? kSeatColours[seat] : "#222",
                              detail::xml_text(std::string(1, sign)));
    }
  }

  void paint_warehouse(Point at, char sign) {
    if (sign == '.' || sign == '*' || sign == '+') square(at, 19, "#a5d6a7");
    if (sign == '$' || sign == '*') square(at, 13, "#b5712d");
    if (sign == '@' || sign == '+') disc(at, 12, "#1565c0");
  }

  void disc(Point at, int radius, std::string_view colour) {
    content_ += fmt::format(R"(<circle cx="{}" cy="{}" r="{}" fill="{}" stroke="#0008"/>)", at.x,
                            at.y, radius, colour);
  }

  void square(Point at, int half_side, std::string_view colour) {
    content_ += fmt::format(R"(<rect x="{0}" y="{1}" width="{2}" height="{2}" fill="{3}"/>)",
                            at.x - half_side, at.y - half_side, 2 * half_side, colour);
  }

  void label(Point at, std::string_view text, std::string_view colour = "#444") {
    content_ += fmt::format(R"(<text x="{}" y="{}" fill="{}">{}</text>)", at.x, at.y, colour,
                            detail::xml_text(text));
  }

  const Picture& picture_;
  int columns_;
  int rows_;
  bool slants_;
  std::string content_;
};

}  // namespace

void check_board_file(const std::filesystem::path& file) {
  refuse_other_file(file, kBoardStyle, "a picture of a board that this program drew");
}

std::optional<std::array<int, 2>> place_of_move(const Game& game, StateView state,
                                                StateView before) {
  const std::optional<Picture> picture = game.picture(state);
  if (!picture) return std::nullopt;
  const std::string earlier = game.picture(before)->cells;
  for (int cell = 0; cell < std::ssize(earlier); ++cell) {
    const char sign = picture->cells[cell];
    const bool is_there = game.spec().is_puzzle
                              ? detail::has_text("@+&!", std::string_view(&sign, 1))
                              : earlier[cell] == '.';
    if (is_there && sign != earlier[cell]) return BoardPainter(*picture).place_of(cell);
  }
  return std::nullopt;
}

std::string board_svg(const Game& game, StateView state, StateView before) {
  const std::optional<Picture> picture = game.picture(state);
  if (!picture) return drawing_svg(game.draw(state));
  return BoardPainter(*picture).paint(before.empty() ? "" : game.picture(before)->cells);
}

}  // namespace mctsnet
