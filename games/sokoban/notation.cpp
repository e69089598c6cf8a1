// Sokoban's files: collections, one-line setups, and solutions as LURD.
#include "games/notation.h"

#include <algorithm>
#include <cctype>

#include "core/files.h"
#include "core/strings.h"
#include "games/file_format.h"
#include "games/puzzle.h"
#include "games/rules.h"
#include "games/sokoban/board_text.h"
#include "games/sokoban/collection.h"
#include "games/sokoban/rules.h"
#include "games/sokoban/run_length.h"
#include "games/sokoban/slc.h"

namespace mctsnet {
namespace {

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
    const std::string_view format = detail::format_named_by(file);
    if (!format.empty() && format != "SOK" && format != "SLC") return false;
    const std::string text = with_plain_spaces(read_text_file(file, kMaxPositionFileBytes));
    if (format == "SLC" || detail::format_of_text(text) == "SLC") {
      read_slc(text, file.string(), records);
    } else if (format == "SOK" || is_sokoban_collection(text)) {
      read_sokoban_collection(text, file.string(), records);
    } else {
      return false;
    }
    return true;
  }

  std::vector<std::string> formats() const override { return {"SOK", "SLC"}; }

  std::string plain_moves(std::string_view moves) const override {
    constexpr std::size_t kMostMoves = 100'000;
    const auto counts_nothing = [](char digit, char next) {
      return detail::is_digit(digit) &&
             std::string_view(" \t,;").find(next) != std::string_view::npos;
    };
    if (std::ranges::adjacent_find(moves, counts_nothing) != moves.end())
      throw InputError("a run's length is followed by nothing to repeat");
    return expand_runs(moves, kMostMoves);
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
      text += fmt::format("; {}\n\n{}\n", ++number, board_in_file(first_position(line)));
      if (line.moves.empty()) continue;
      const bool is_solved = position_of<SokobanPosition>(line.state).is_solved();
      text += fmt::format("{}\n{}\n\n", is_solved ? "Solution" : "Snapshot", *solution_text(line));
    }
    return text;
  }

 private:
  /// A row with no wall could be read back as a note, so such a board goes on one line.
  std::string board_in_file(const SokobanPosition& position) const {
    const std::string board = sokoban_board_text(position);
    const auto lacks_wall = [](const std::string& row) {
      return !row.empty() && row.find('#') == std::string::npos;
    };
    return std::ranges::any_of(detail::split(board, '\n'), lacks_wall)
               ? setup_text(state_of(position)) + '\n'
               : board;
  }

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
