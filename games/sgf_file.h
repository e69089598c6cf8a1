// What Go's and Hex's SGF and Othello's GGF have in common beyond their syntax.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "games/notation.h"
#include "games/sgf_syntax.h"

namespace mctsnet::sgf {

/// Adds the record that `read` makes of each well-formed game, with its title. Throws InputError
/// if the file is not text in its character set, or has too many games or none.
void read_games(const std::filesystem::path& file, Records& records,
                const std::function<PositionRecord(const GameTree&)>& read);

std::string lower_text(const Property& property);
/// Such as "B[aa]".
std::string cited(const Property& property);

inline bool is_move(const Property& property) {
  return property.name == "B" || property.name == "W";
}
inline bool is_setup(const Property& property) {
  return property.name == "AB" || property.name == "AW" || property.name == "AE";
}
/// Of a move or of stones that are set up: 0 for Black, and 1 for White.
inline int colour_of(const Property& property) { return property.name.back() == 'B' ? 0 : 1; }
/// That `PL` names. Throws RecordError.
int colour_in(const Property& player);

/// Throws RecordError unless `SZ`, which is `usual` where it is missing, equals `size`.
void check_size(const GameTree& game, int size, int usual);

/// What `RE` says, by colour.
std::optional<PlayerValues> read_result(const GameTree& game);

}  // namespace mctsnet::sgf
