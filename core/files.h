#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace mctsnet {

/// The file's bytes. Throws InputError if it cannot be read or is longer than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// The file as UTF-8 with "\n" line ends, whether it was saved with a byte-order mark, as UTF-16,
/// or with CRLF or CR. Throws InputError on a binary file.
std::string read_text_file(const std::filesystem::path& path, std::size_t max_bytes);

/// Both writes are joint, and made by the first rank alone: see ranks.h.
///
/// Writes beside `path` and renames, so that a reader, or a crash, finds the old file or the new
/// one and never a part. Makes missing folders. Throws RunError.
void write_file(const std::filesystem::path& path, std::string_view content);

/// Adds to the end of the file, making it if need be. Throws RunError.
void append_to_file(const std::filesystem::path& path, std::string_view content);

}  // namespace mctsnet
