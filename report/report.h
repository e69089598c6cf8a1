// Tables, plots and a page from the folders that runs leave behind. See docs/reports.md.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/json.h"
#include "report/choice.h"
#include "report/stored_run.h"

namespace mctsnet {

/// The runs in or below `folders`, each once, in natural order: 2 comes before 10. Throws
/// InputError, naming the path, if a folder holds no run or a file is damaged.
std::vector<StoredRun> load_runs(const std::vector<std::filesystem::path>& folders);

/// Markdown: a table for each command, aggregated over seeds, and the runs that are unfinished.
std::string summary_text(const std::vector<StoredRun>& runs, const TableChoice& choice = {});
Json summary_json(const std::vector<StoredRun>& runs, const TableChoice& choice = {});

/// Writes the tables, the plots and one page that holds them all. Returns the files written.
std::vector<std::filesystem::path> write_report(const std::vector<StoredRun>& runs,
                                                const std::filesystem::path& folder,
                                                const TableChoice& choice = {});

}  // namespace mctsnet
