// Files of positions: in one of the game's own formats, or else a line of play on each line. Blank
// lines and whatever follows a '#' are passed over. move_lists.h has the rest.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "games/move_text.h"
#include "games/notation.h"

namespace mctsnet {

/// Calls `read` with each line that is not blank, less its comment, and with "FILE:LINE", which it
/// also puts before the message of any InputError.
void for_each_line(
    const std::filesystem::path& file,
    const std::function<void(const std::string& text, const std::string& source)>& read);

/// Reads a file, or every file under a folder in order of name, passing over hidden ones, licences,
/// read-mes and links to folders. A line of play to the end of the game is a game record.
Records read_records(const Game& game, const std::filesystem::path& path);

/// Throws InputError, naming the record, if it will not do.
using RecordCheck = std::function<void(const PositionRecord&)>;

/// Rejects the records that fail `check`, if there is one, and names each rejected one in the log.
/// Throws InputError if none is left.
void screen_records(Records& records, const std::filesystem::path& path, const RecordCheck& check);

/// Throws InputError if more were rejected than are usable, which is no import to train on.
void refuse_mostly_rejected(const std::filesystem::path& path, std::size_t usable,
                            const std::vector<std::string>& rejected);

/// Reads and screens, where a game record stands for the last position in which a player moved.
Records read_open_positions(const Game& game, const std::filesystem::path& path,
                            const RecordCheck& check);

inline std::vector<PositionRecord> read_positions(const Game& game,
                                                  const std::filesystem::path& path) {
  return read_open_positions(game, path, nullptr).usable;
}

/// The records' states. Throws InputError if in any of them no player is to move.
States playable_states(const Game& game, const std::vector<PositionRecord>& records);

/// Throws InputError, naming the record, unless a network can see each of them.
void check_networks_fit(const Game& game, std::span<const PositionRecord> records);

}  // namespace mctsnet
