#pragma once

#include <filesystem>
#include <string>

#include "experiments/comparison.h"

namespace mctsnet {

Json comparison_json(const Comparison& comparison);

/// The table, what it means, and whether the compared agent beat the reference. Markdown.
std::string comparison_text(const Comparison& comparison);

/// `table.md`, and each row's games and test moves under `rows/`.
void save_comparison(const Comparison& comparison, const std::filesystem::path& folder);

}  // namespace mctsnet
