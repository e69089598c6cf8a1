#include "report/report.h"

#include <spdlog/spdlog.h>

#include "jobs/command.h"

namespace mctsnet::cli {
namespace {

std::optional<std::vector<std::string>> read_names(const Config& list) {
  if (list.is_null()) return std::nullopt;
  std::vector<std::string> names;
  for (const Config& name : list.items()) names.push_back(name.text());
  if (names.empty()) list.fail("needs at least one name, or null for the usual ones");
  return names;
}

Job prepare_report(const Config& config, const GamePtr& /*game*/) {
  std::vector<std::filesystem::path> folders;
  for (const Config& folder : config["runs"].items()) folders.push_back(folder.path());
  if (folders.empty()) throw InputError("report needs folders: mctsnet report DIR...");
  const std::vector<StoredRun> runs = load_runs(folders);
  const TableChoice choice{read_names(config["rows"]), read_names(config["columns"])};
  if (choice.rows || choice.columns) check_choice(detail::studies_of(runs), choice);
  return [=](const Workplace& workplace) {
    Outcome outcome{.result = summary_json(runs, choice), .text = summary_text(runs, choice)};
    for (const std::filesystem::path& file : write_report(runs, workplace.folder, choice)) {
      outcome.result["files"].push_back(file.string());
      spdlog::info("wrote {}", file.string());
    }
    return outcome;
  };
}

const bool has_report =
    add_command({.name = "report",
                 .summary = "tables, plots and a page from run or sweep folders",
                 .prepare = prepare_report,
                 .keeps_folder = true,
                 .positional_key = "runs"});

}  // namespace
}  // namespace mctsnet::cli
