// The tic-tac-toe tables by name.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "experiments/tictactoe/laboratory.h"

namespace mctsnet::tictactoe_study {

std::vector<std::string> table_names();

/// Before a quick run. Throws InputError if `folder` has one of these from a full run.
void protect_full_tables(const std::vector<std::string>& names,
                         const std::filesystem::path& folder);

/// Makes the table, writes NAME.json and NAME.md into `folder`, and returns an object with its
/// `rows` and its `text`.
Json write_table(const std::string& name, Laboratory& lab, const std::filesystem::path& folder);

}  // namespace mctsnet::tictactoe_study
