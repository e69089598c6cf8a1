#include <algorithm>
#include <map>
#include <set>

#include "core/error.h"
#include "core/run_folder.h"
#include "core/strings.h"
#include "report/report.h"
#include "report/run_reader.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;

/// The path with its numbers padded to one length, so that 2 sorts before 10.
fs::path natural_key(const fs::path& path) {
  constexpr std::size_t kDigits = 20;
  std::string key;
  std::size_t digits = 0;
  for (const char letter : path.string() + '/') {
    if (detail::is_digit(letter)) {
      ++digits;
    } else if (digits > 0) {
      key.insert(key.size() - digits, kDigits - std::min(digits, kDigits), '0');
      digits = 0;
    }
    key += letter;
  }
  return key;
}

bool is_run(const fs::path& folder) { return fs::exists(folder / RunFolder::kRecordFile); }

/// `visited` ends the loops that links can make.
void find_runs(const fs::path& folder, std::set<fs::path>& visited, std::vector<StoredRun>& runs) {
  if (!visited.insert(fs::canonical(folder)).second) return;
  if (is_run(folder)) {
    runs.push_back(detail::read_stored_run(folder));
    return;
  }
  const bool is_sweep = fs::exists(folder / RunFolder::kSweepFile);
  if (is_sweep) std::ranges::move(detail::read_unstarted_jobs(folder), std::back_inserter(runs));

  std::set<fs::path> children;  // Sorted, so that a run with two names always gets the same one.
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    const bool is_passed_over =
        name.starts_with('.') || (is_sweep && (name == "shared" || name == "slurm"));
    if (std::error_code broken_link; !is_passed_over && entry.is_directory(broken_link)) {
      children.insert(entry.path());
    }
  }
  for (const fs::path& child : children) find_runs(child, visited, runs);
}

std::vector<StoredRun> runs_in(const fs::path& folder) {
  if (!fs::is_directory(folder)) {
    throw InputError("{}: {}", folder.string(),
                     fs::exists(folder) ? "not a folder" : "no such folder");
  }
  std::set<fs::path> visited;
  std::vector<StoredRun> runs;
  find_runs(folder, visited, runs);
  // Earlier reports lie among the runs that they describe.
  std::erase_if(runs, [](const StoredRun& run) { return run.command == "report"; });
  if (runs.empty()) throw InputError("{}: holds no run to report on", folder.string());
  return runs;
}

}  // namespace

std::vector<StoredRun> load_runs(const std::vector<fs::path>& folders) {
  std::set<fs::path> seen;
  std::multimap<fs::path, StoredRun> ordered;
  for (const fs::path& folder : folders) {
    try {
      for (StoredRun& run : runs_in(folder)) {
        if (!seen.insert(fs::weakly_canonical(run.folder)).second) continue;
        fs::path key = natural_key(fs::absolute(run.folder).lexically_normal());
        ordered.emplace(std::move(key), std::move(run));
      }
    } catch (const fs::filesystem_error& error) {
      throw InputError("{}: cannot read: {}",
                       (error.path1().empty() ? folder : error.path1()).string(),
                       error.code().message());
    }
  }
  std::vector<StoredRun> runs;
  runs.reserve(ordered.size());
  for (auto& [key, run] : ordered) runs.push_back(std::move(run));
  return runs;
}

}  // namespace mctsnet
