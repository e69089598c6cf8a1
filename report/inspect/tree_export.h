// Logged searches in forms that other programs read. Every value in them is for the root's mover,
// and counts the rewards on the way from the root.
#pragma once

#include <filesystem>
#include <span>

#include "core/json.h"
#include "report/inspect/search_log.h"

namespace mctsnet {

/// `nodes`, and `steps` with each simulation's path.
Json tree_json(const Game& game, const Line& line, const SearchLog& log);

/// Throws InputError unless the name ends in .json or .safetensors, and any file there is an
/// earlier export.
void check_export_file(const std::filesystem::path& file);

/// In the format that the name says.
void export_trees(const std::filesystem::path& file, const Game& game, std::span<const Line> lines,
                  std::span<const SearchLog> logs);

}  // namespace mctsnet
