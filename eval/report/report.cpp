#include "eval/report/report.h"

#include <fmt/format.h>

#include "core/files.h"
#include "eval/report/tables.h"

namespace mctsnet {

std::string summary_text(const std::vector<StoredRun>& runs) {
  std::string text;
  for (const detail::Study& study : detail::studies_of(runs)) {
    text += fmt::format("## {}\n\n{}\n", detail::markdown_text(study.command),
                        summary_table(study, detail::Audience::kPeople).markdown());
  }
  text += fmt::format("{}\n", detail::kIntervalNote);
  if (const Table unfinished = detail::unfinished_table(runs); !unfinished.rows.empty()) {
    text += "\n## Unfinished runs\n\n" + unfinished.markdown();
  }
  return text;
}

std::vector<std::filesystem::path> write_report(const std::vector<StoredRun>& runs,
                                                const std::filesystem::path& folder) {
  write_file(folder / "report.md", summary_text(runs));
  return {folder / "report.md"};
}

}  // namespace mctsnet
