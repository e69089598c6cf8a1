// The file formats that are one game's own: SGF, Sokoban collections, .obf.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "games/line.h"

namespace mctsnet {

inline constexpr std::size_t kMaxPositionFileBytes = std::size_t{256} << 20;

/// What a record of a whole game has beside its moves.
struct GameRecord {
  /// By seat. Empty if the record gives no result.
  std::optional<PlayerValues> returns;
  /// Ascending indices of the moves that nobody played: the passes that stand between two moves
  /// of one colour.
  std::vector<int> implied_moves;
};

struct PositionRecord {
  Line line;
  /// What the file says the position's score is.
  std::optional<int> score;
  /// "FILE:LINE", for messages.
  std::string source;
  /// The name that the file gives it, if any.
  std::string title;
  std::optional<GameRecord> game;
};

struct Records {
  std::vector<PositionRecord> usable;
  /// "FILE:LINE: REASON" for each game record that cannot be used.
  std::vector<std::string> rejected;
};

class Notation {
 public:
  virtual ~Notation() = default;

  /// Adds the file's records, or returns false if it is of none of this game's formats and so is a
  /// list of moves. A bad position or level is an InputError; a bad game record is only rejected.
  virtual bool read(const std::filesystem::path& file, Records& records) const = 0;

  /// A position on one line, without square brackets or tabs.
  virtual std::string setup_text(StateView state) const = 0;
  /// The inverse, as a line with no moves. Throws InputError.
  virtual Line parse_setup(std::string_view text) const = 0;

  /// The moves as the game's players write a solution, if that is more than their texts in a row.
  virtual std::optional<std::string> solution_text(const Line& /*line*/) const { return {}; }

  /// Of the files that `write` makes, such as ".sgf". Empty if it makes none.
  virtual std::string extension() const { return {}; }
  /// A file of `lines` that `read` understands.
  virtual std::string write(std::span<const Line> /*lines*/) const { return {}; }
};

}  // namespace mctsnet
