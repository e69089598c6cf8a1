// Reads the files that runs and sweeps write. Only this part of a report knows their formats.
#pragma once

#include <filesystem>
#include <vector>

#include "report/aggregate.h"
#include "report/stored_run.h"

namespace mctsnet::detail {

/// Throws InputError, naming the file, if one is damaged.
StoredRun read_stored_run(const std::filesystem::path& folder);

/// The jobs of the sweep in `folder` that have left no run.
std::vector<StoredRun> read_unstarted_jobs(const std::filesystem::path& folder);

/// Of one row of the run: its positions or, with `of_games`, its openings. None if it kept none.
UnitResults read_unit_results(const StoredRun& run, std::size_t row, bool of_games);

}  // namespace mctsnet::detail
