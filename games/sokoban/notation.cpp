// Sokoban's files: collections, one-line setups, and solutions as LURD.
#include "games/notation.h"

#include <algorithm>
#include <cctype>
#include <iterator>

#include "core/files.h"
#include "core/strings.h"
#include "games/puzzle.h"
#include "games/rules.h"
#include "games/sokoban/board_text.h"
#include "games/sokoban/collection.h"
#include "games/sokoban/rules.h"

namespace mctsnet {
namespace {

bool is_named_as_collection(const std::filesystem::path& file) {
  const std::string extension = detail::lower_case(file.extension().string());
  return extension == ".sok" || extension == ".xsb";
}

/// Boards copied from a web page have hard spaces for floor.
std::string with_plain_spaces(std::string_view text) {
  constexpr std::string_view kHardSpace = "\xC2\xA0";
  std::string plain;
  for (std::size_t at = 0; (at = text.find(kHardSpace)) != std::string_view::npos;) {
    plain.append(text.substr(0, at)).push_back(' ');
    text.remove_prefix(at + kHardSpace.size());
  }
  return plain.append(text);
}

class SokobanNotation final : public Notation {
 public:
  explicit SokobanNotation(const Sokoban& rules) : rules_(rules) {}

  bool read(const std::filesystem::path& file, Records& records) const override {
    const std::string text = with_plain_spaces(read_text_file(file, kMaxPositionFileBytes));
    if (!is_named_as_collection(file) && !is_sokoban_collection(text)) return false;
    std::ranges::move(parse_sokoban_collection(text, file.string()),
                      std::back_inserter(records.usable));
    return true;
  }

  std::string setup_text(StateView state) const override {
    std::string text = sokoban_board_text(position_of<SokobanPosition>(state));
    text.pop_back();
    std::ranges::replace(text, '\n', '|');
    std::ranges::replace(text, ' ', '-');
    return text;
  }

  Line parse_setup(std::string_view text) const override {
    SokobanBoardReader board;
    board.add_line(text);
    return Line::from(state_of(board.position()));
  }

  std::optional<std::string> solution_text(const Line& line) const override {
    SokobanPosition position = first_position(line);
    std::string text;
    for (const Action direction : line.moves) {
      const bool pushes =
          position.has_box(position.player() + cell_step(direction, position.width()));
      const char letter = direction_text(direction).front();
      text += pushes ? static_cast<char>(std::toupper(letter)) : letter;
      rules_.play(position, direction);
    }
    return text;
  }

  std::string extension() const override { return ".sok"; }

  std::string write(std::span<const Line> lines) const override {
    std::string text;
    int number = 0;
    for (const Line& line : lines) {
      text += fmt::format("; {}\n\n{}\n", ++number, sokoban_board_text(first_position(line)));
      if (line.moves.empty()) continue;
      const bool is_solved = position_of<SokobanPosition>(line.state).is_solved();
      text += fmt::format("{}\n{}\n\n", is_solved ? "Solution" : "Snapshot", *solution_text(line));
    }
    return text;
  }

 private:
  SokobanPosition first_position(const Line& line) const {
    return line.origin.empty() ? rules_.start() : position_of<SokobanPosition>(line.origin);
  }

  Sokoban rules_;
};

}  // namespace

std::unique_ptr<Notation> Sokoban::notation() const {
  return std::make_unique<SokobanNotation>(*this);
}

}  // namespace mctsnet
