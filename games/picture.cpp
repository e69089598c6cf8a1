#include "games/picture.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/color.h>

namespace mctsnet {
namespace {

using Style = Picture::Style;

fmt::text_style terminal_style(char sign) {
  constexpr std::string_view kBright = "XOYZ@+&!$*KDG";
  using enum fmt::terminal_color;
  constexpr std::array kColours{red,  yellow, green, magenta, cyan,    cyan, cyan,
                                cyan, yellow, green, yellow,  magenta, green};
  const std::size_t index = kBright.find(sign);
  if (index == std::string_view::npos) return fmt::emphasis::faint;
  return fmt::fg(kColours[index]) | fmt::emphasis::bold;
}

std::size_t widest(const std::vector<std::string>& labels) {
  return labels.empty() ? 0 : std::ranges::max(labels, {}, &std::string::size).size();
}

}  // namespace

Picture Picture::of_lines(Style style, std::string_view lines) {
  Picture picture{style, static_cast<int>(lines.find('\n')), std::string(lines)};
  std::erase(picture.cells, '\n');
  return picture;
}

Picture Picture::lettered(Style style, int width, std::string cells) {
  Picture picture{style, width, std::move(cells)};
  for (int column = 0; column < width; ++column) picture.columns.emplace_back(1, 'a' + column);
  for (int row = 1; row <= picture.height(); ++row) picture.rows.push_back(std::to_string(row));
  return picture;
}

std::string cells_text(const Picture& picture) {
  return board_text({.width = picture.width, .cells = picture.cells});
}

std::string seat_name(Style style, int seat) {
  if (style == Style::kRack) return seat == 0 ? "Red" : "Yellow";
  if (style == Style::kDiscs || style == Style::kStones || style == Style::kHexagons) {
    return seat == 0 ? "Black" : "White";
  }
  return {kSeatSigns[seat]};
}

std::string board_text(const Picture& picture, Colours colours) {
  const bool slants = picture.style == Style::kHexagons;
  const std::size_t margin = slants ? 2 : widest(picture.rows);
  const std::size_t cell_width = std::max<std::size_t>(widest(picture.columns), 1);
  const auto field = [&](std::string_view content, int column) {
    const bool is_spaced = column > 0 ? picture.style != Style::kWarehouse : margin > 0;
    return fmt::format("{:>{}}", content, cell_width + (is_spaced ? 1 : 0));
  };

  std::string text;
  if (!picture.columns.empty()) {
    text.append(margin, ' ');
    for (int column = 0; column < picture.width; ++column) {
      text += field(picture.columns[column], column);
    }
    text += '\n';
  }
  for (int row = 0; row < picture.height(); ++row) {
    if (margin > 0) text += fmt::format("{:>{}}", picture.rows[row], margin + (slants ? row : 0));
    for (int column = 0; column < picture.width; ++column) {
      const int cell = (row * picture.width) + column;
      const char sign = picture.cells[cell];
      const bool shows_number = sign == '.' && picture.style == Style::kNumbered;
      const std::string shown =
          field(shows_number ? std::to_string(cell) : std::string(1, sign), column);
      text += colours == Colours::kPlain ? shown : fmt::format(terminal_style(sign), "{}", shown);
    }
    text += '\n';
  }
  return picture.note.empty() ? text : text + picture.note + '\n';
}

}  // namespace mctsnet
