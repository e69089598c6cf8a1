// Standard output carries results alone; everything else goes through the log.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace mctsnet {

void log_to_standard_error();

/// For every rank but the first, which says the same.
void keep_silent();

/// Puts `name` before each line on standard error, to tell a sweep's jobs apart.
void name_log_lines(const std::string& name);

/// Appends to `file` from now on, as well.
void also_log_to(const std::filesystem::path& file);

/// Throws RunError if standard output cannot take it.
void print(std::string_view text);

/// What a command says while it converses: on standard output, unless that is kept for JSON.
void say(std::string_view text);
void keep_standard_output_for_json();
/// Whether `say` writes to a terminal.
bool speaks_to_terminal();

}  // namespace mctsnet
