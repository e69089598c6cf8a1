#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace mctsnet {

/// The file's bytes, which any InputLog notes. Throws InputError if it cannot be read or is longer
/// than `max_bytes`.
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

/// Deletes what killed writes left in `folder`, in which no other process may be writing. With a
/// `name`, only the parts of that file.
void remove_partial_files(const std::filesystem::path& folder, const std::string& name = "");

/// Throws InputError if there is a file at `path` whose first bytes lack `mark`, by which the
/// program knows its own `kind` of output.
void refuse_other_file(const std::filesystem::path& path, std::string_view mark,
                       std::string_view kind);

}  // namespace mctsnet
