// From records to a table's rows, its text and its plots.
#pragma once

#include <filesystem>

#include "experiments/study/runner.h"

namespace mctsnet::study {

/// The pieces that fill a cell of the table.
std::vector<const Piece*> pieces_of(const Plan& plan, const std::string& table);

/// Writes NAME.json, NAME.md and the plots into `folder`, and returns the first two: an object with
/// `rows`, and its `text`. A cell whose pieces have no current record stays empty.
Json write_table(const Plan& plan, const TableDesign& design, const Runner& runner,
                 const std::filesystem::path& folder);

/// Throws InputError if writing the table `name`, or one of its `plots`, would replace a file in
/// `folder` that is no earlier table or plot.
void refuse_other_files(const std::filesystem::path& folder, const std::string& name,
                        const std::vector<Plot>& plots = {});

}  // namespace mctsnet::study
