// The tic-tac-toe tables by name.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "experiments/tictactoe/laboratory.h"

namespace mctsnet::tictactoe_study {

std::vector<std::string> table_names();

/// Makes the table, writes NAME.json and NAME.md into `folder`, and returns an object with its
/// `rows` and its `text`.
Json write_table(const std::string& name, Laboratory& lab, const std::filesystem::path& folder);

}  // namespace mctsnet::tictactoe_study
