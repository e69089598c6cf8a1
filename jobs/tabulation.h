// A plan's table, from its jobs' records.
#pragma once

#include <filesystem>

#include "jobs/plan_records.h"

namespace mctsnet {

/// Writes NAME.md, NAME.json, NAME.tex and the plots into `folder`, and returns the table's `rows`
/// and `text`. `jobs` are all that it rests on.
Json write_table(const Plan& plan, const PlannedTable& design, const PlanRecords& records,
                 const std::vector<const PlannedJob*>& jobs, const std::filesystem::path& folder);

/// Throws InputError if writing the table would replace a file in `folder` that is no earlier table
/// or plot or, if this one `is_quick`, a full run's.
void refuse_other_files(const std::filesystem::path& folder, const PlannedTable& design,
                        bool is_quick);

}  // namespace mctsnet
