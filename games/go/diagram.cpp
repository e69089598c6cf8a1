#include "games/go/diagram.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <sstream>

namespace mctsnet::go {
namespace {

constexpr std::string_view kColumnLetters = "ABCDEFGHJKLMNOPQRST";

std::string parse_marks(const std::string& board, int size) {
  if (const auto rows = std::ranges::count(board, '/') + 1; rows != size) {
    throw InputError("the setup has {} rows, but game.size is {}", rows, size);
  }
  std::istringstream rows(board);
  std::string marks;
  for (int number = size; number > 0; --number) {
    std::string row;
    std::getline(rows, row, '/');
    if (std::ssize(row) != size || row.find_first_not_of(".XO") != std::string::npos) {
      throw InputError("row {} of the setup, '{:.24}', is not {} of '.', 'X' and 'O'", number, row,
                       size);
    }
    marks += row;
  }
  return marks;
}

int parse_ko(const std::string& word, int size) {
  for (int cell = 0; cell < size * size; ++cell) {
    if (word == "KO=" + vertex_text(cell, size)) return cell;
  }
  throw InputError("the setup has '{:.24}' where 'pass' or a point such as 'ko=A1' may be", word);
}

}  // namespace

int Diagram::stones() const { return std::ssize(marks) - std::ranges::count(marks, kEmptyMark); }

std::string vertex_text(Action action, int size) {
  if (action == size * size) return "pass";
  return kColumnLetters[action % size] + std::to_string(size - (action / size));
}

std::string margin_text(double margin) {
  return margin == 0 ? "0" : fmt::format("{}+{:.12g}", margin > 0 ? 'B' : 'W', std::abs(margin));
}

Picture picture_of(const Diagram& diagram) {
  const int size = diagram.size;
  Picture picture{.style = Picture::Style::kStones,
                  .width = size,
                  .cells = diagram.marks,
                  .legend = "X is Black, and O is White."};
  for (int line = 0; line < size; ++line) {
    picture.columns.emplace_back(1, kColumnLetters[line]);
    picture.rows.push_back(fmt::format("{:2}", size - line));
  }
  if (diagram.ko) picture.note = "Ko at " + vertex_text(*diagram.ko, size);
  if (diagram.follows_pass)
    picture.note = diagram.mover == kBlack ? "White passed" : "Black passed";
  return picture;
}

std::string diagram_text(const Diagram& diagram) {
  std::string text;
  for (int row = 0; row < diagram.size; ++row) {
    if (row > 0) text += '/';
    text.append(diagram.marks, row * diagram.size, diagram.size);
  }
  text += diagram.mover == kBlack ? " b" : " w";
  if (diagram.ko) text += " ko=" + vertex_text(*diagram.ko, diagram.size);
  if (diagram.follows_pass) text += " pass";
  return text;
}

Diagram parse_diagram(std::string_view text, int size) {
  std::string upper(text);
  for (char& letter : upper) letter = std::toupper(static_cast<unsigned char>(letter));
  std::istringstream words(upper);
  std::string board;
  std::string mover;
  std::string last_move;
  std::string surplus;
  words >> board >> mover >> last_move >> surplus;

  Diagram diagram(size);
  diagram.marks = parse_marks(board, size);
  if (mover != "B" && mover != "W") {
    throw InputError("the setup's rows must be followed by the mover, 'b' or 'w'");
  }
  diagram.mover = mover == "B" ? kBlack : kWhite;
  diagram.follows_pass = last_move == "PASS";
  if (!last_move.empty() && !diagram.follows_pass) diagram.ko = parse_ko(last_move, size);
  if (!surplus.empty()) throw InputError("the setup has '{:.24}' after its end", surplus);
  return diagram;
}

}  // namespace mctsnet::go
