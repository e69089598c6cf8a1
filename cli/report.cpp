#include "eval/report/report.h"

#include <spdlog/spdlog.h>

#include "cli/command.h"

namespace mctsnet::cli {
namespace {

Job prepare_report(const Config& config, const GamePtr& /*game*/) {
  std::vector<std::filesystem::path> folders;
  for (const Config& folder : config["runs"].items()) folders.push_back(folder.path());
  if (folders.empty()) throw InputError("report needs folders: mctsnet report DIR...");
  return [runs = load_runs(folders)](const Workplace& workplace) {
    Outcome outcome{.result = summary_json(runs), .text = summary_text(runs)};
    for (const std::filesystem::path& file : write_report(runs, workplace.folder)) {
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
