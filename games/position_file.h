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
/// read-mes and links to folders. Throws InputError, with file and line, on a bad position.
Records read_records(const Game& game, const std::filesystem::path& path);

/// Names each rejected record in the log. Throws InputError if none is usable.
void report_rejections(const Records& records, const std::filesystem::path& path);

/// Both of the above. A game record stands for the last of its positions that is not over.
std::vector<PositionRecord> read_positions(const Game& game, const std::filesystem::path& path);

/// The records' states. Throws InputError if in any of them no player is to move.
States playable_states(const Game& game, const std::vector<PositionRecord>& records);

/// Throws InputError, naming the record, unless a network can see each of them.
void check_networks_fit(const Game& game, std::span<const PositionRecord> records);

}  // namespace mctsnet
