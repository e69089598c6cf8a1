// Examples kept as the games that they come from: two bytes a move, where a position of 19x19 Go
// and its label take five thousand. A position is played out when it is asked for.
#pragma once

#include <cstdint>
#include <vector>

#include "core/safetensors.h"
#include "games/notation.h"

namespace mctsnet::detail {

class RecordedGames {
 public:
  struct Move {
    /// Up to the move.
    Line line;
    Action action = 0;
    PlayerValues returns{};
  };

  /// Empty if the file has none. Throws InputError if they do not fit together.
  static RecordedGames take_from(Safetensors& file, const Game& game);
  void store_in(Safetensors& file, const Game& game) const;

  /// An example for each move that somebody played. The only rewards come at the end.
  void add(const GamePart& part, const PlayerValues& returns, const Game& game);

  int size() const { return static_cast<int>(played_.size()); }
  /// Without `with_line`, which costs playing the game up to there, the line is left empty.
  Move at(int index, const Game& game, bool with_line) const;

 private:
  std::vector<std::int16_t> moves_;
  /// For each example, its place among `moves_`.
  std::vector<std::int64_t> played_;
  // For each game.
  std::vector<std::int64_t> ends_;
  std::vector<float> returns_;  // [games, players]
  /// Its row in `origins_`, or -1 if it begins at the start.
  std::vector<std::int64_t> origin_rows_;
  std::vector<std::byte> origins_;
};

}  // namespace mctsnet::detail
