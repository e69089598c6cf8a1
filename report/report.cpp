#include "report/report.h"

#include <set>

#include <fmt/format.h>

#include "core/files.h"
#include "core/strings.h"
#include "report/arms.h"
#include "report/learning_charts.h"
#include "report/page.h"
#include "report/strength_charts.h"
#include "report/tables.h"

namespace mctsnet {
namespace detail {
namespace {

/// A command's name is read from a file, so it must not be able to lead out of the folder.
std::string file_stem(std::string command, std::set<std::string>& taken) {
  constexpr std::size_t kMostLetters = 40;
  command.resize(std::min(command.size(), kMostLetters));
  std::ranges::replace_if(
      command, [](char letter) { return !is_letter(letter) && !is_digit(letter); }, '_');
  while (!taken.insert(command).second) command += '_';
  return command;
}

/// The first has every arm on it.
std::vector<Chart> charts_of(const Study& study) {
  std::vector<Chart> charts = strength_charts(study);
  std::ranges::move(learning_charts(study), std::back_inserter(charts));
  if (!compares_arms(study)) return charts;
  if (Chart arms = arms_chart(study); !arms.series.empty())
    charts.insert(charts.begin(), std::move(arms));
  return charts;
}

/// A page of a paper has no room for them.
Study without_costs(Study study) {
  for (RunGroup& group : study.groups) {
    for (MeanRow& row : group.rows)
      std::erase_if(row.result.figures,
                    [](const Figure& figure) { return figure.name.ends_with("_per_move"); });
  }
  return study;
}

/// The names and contents of a section's own files.
Fields files_of(const PageSection& section, const TableChoice& choice, const std::string& stem) {
  Fields files;
  const auto add = [&](const std::string& name, const auto& table_of, const Study& study) {
    const Table table = table_of(study, Audience::kPeople);
    if (table.rows.empty()) return;
    files.push_back({name + ".md", table.markdown()});
    files.push_back({name + ".tex", table.latex()});
    files.push_back({name + ".csv", table_of(study, Audience::kPrograms).csv()});
  };
  if (compares_arms(section.study)) add(stem + "-arms", summary_table, section.main);
  const auto latex = std::ranges::find(files, stem + "-arms.tex", &Field::name);
  if (latex != files.end() && !choice.columns)
    latex->text = summary_table(without_costs(section.main), Audience::kPeople).latex();
  add(stem, summary_table, chosen_from(section.study, choice));
  add(stem + "-seeds", seeds_table, section.study);
  for (const Chart& chart : section.charts) {
    files.push_back({fmt::format("{}-{}.svg", stem, chart.name), chart_svg(chart)});
  }
  return files;
}

}  // namespace
}  // namespace detail

std::string summary_text(const std::vector<StoredRun>& runs, const TableChoice& choice) {
  std::string text;
  for (const detail::Study& study : detail::studies_of(runs)) {
    const detail::Study view = main_view(study, choice);
    if (view.groups.empty()) continue;
    text += fmt::format("## {}\n\n{}\n", detail::markdown_text(study.command),
                        summary_table(view, detail::Audience::kPeople).markdown());
    const Fields legend = legend_of(view);
    for (const auto& [title, meaning] : legend)
      text += fmt::format("- {}: {}.\n", title, detail::markdown_text(meaning));
    if (!legend.empty()) text += '\n';
  }
  if (!text.empty()) text += fmt::format("{}\n", detail::kIntervalNote);
  if (const Table unfinished = detail::unfinished_table(runs); !unfinished.rows.empty()) {
    text = detail::join(text, '\n', "## Unfinished runs\n\n" + unfinished.markdown());
  }
  return text;
}

std::vector<std::filesystem::path> write_report(const std::vector<StoredRun>& runs,
                                                const std::filesystem::path& folder,
                                                const TableChoice& choice) {
  std::vector<detail::PageSection> sections;
  for (const detail::Study& study : detail::studies_of(runs)) {
    sections.push_back(
        {.study = study, .main = main_view(study, choice), .charts = detail::charts_of(study)});
  }
  std::vector<std::filesystem::path> written;
  const auto write = [&](const std::string& name, const std::string& content) {
    write_file(written.emplace_back(folder / name), content);
  };
  write("report.html", report_page(sections, detail::unfinished_table(runs)));
  write("report.md", summary_text(runs, choice));
  std::set<std::string> stems{"report"};
  for (const detail::PageSection& section : sections) {
    const std::string stem = detail::file_stem(section.study.command, stems);
    for (const auto& [name, content] : detail::files_of(section, choice, stem))
      write(name, content);
  }
  return written;
}

}  // namespace mctsnet
