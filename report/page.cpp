#include "report/page.h"

#include <ranges>

#include <fmt/format.h>

#include "core/strings.h"
#include "report/arms.h"
#include "report/tables.h"

namespace mctsnet::detail {
namespace {

constexpr std::string_view kHead = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>mctsnet report</title>
<style>
body { font: 15px/1.45 sans-serif; color: #222; background: #fff; margin: 1.5em auto;
       padding: 0 1em; max-width: 1220px; }
h1 { font-size: 1.4em; }
h2 { border-bottom: 1px solid #ccc; }
.wide { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; border-block: 2px solid;
        font-size: 14px; }
th, td { padding: 0.25em 0.6em; text-align: left; }
th { border-bottom: 1px solid; vertical-align: bottom; }
.figure { text-align: right; }
.figure small { white-space: nowrap; color: #555; }
tbody tr:nth-child(even) { background: #f4f4f4; }
svg { max-width: 100%; height: auto; vertical-align: top; margin-top: 1em; }
label { margin-right: 1em; display: inline-block; }
</style>
</head>
<body>
<h1>mctsnet report</h1>
)";

/// Nothing for a table without rows.
std::string titled_table(int level, std::string_view title, const Table& table) {
  if (table.rows.empty()) return "";
  return fmt::format("<h{0}>{1}</h{0}>\n<div class=\"wide\">\n{2}</div>\n", level, xml_text(title),
                     table.html());
}

/// The table, under boxes that hide its rows and columns by style alone.
std::string table_to_choose_from(const Table& table, std::size_t section) {
  std::string style;
  const auto box = [&](const std::string& title, const std::string& hidden) {
    const std::string name = fmt::format("box{}-{}", section, style.size());
    style += fmt::format("body:has(#{}:not(:checked)) #main{} {} {{ display: none; }}\n", name,
                         section, hidden);
    return fmt::format("<label><input type=\"checkbox\" id=\"{}\" checked> {}</label>\n", name,
                       xml_text(title));
  };
  const std::size_t labels = std::ranges::find(table.header, "Seeds") - table.header.begin();
  std::string boxes = "<p>Rows: ";
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const std::vector<std::string> cells(table.rows[row].begin(), table.rows[row].begin() + labels);
    boxes += box(join(cells, " "), fmt::format("tbody tr:nth-child({})", row + 1));
  }
  boxes += "</p>\n<p>Columns: ";
  for (std::size_t column = 0; column < table.header.size(); ++column)
    boxes += box(table.header[column], fmt::format("tr > :nth-child({})", column + 1));
  return fmt::format(
      "<div class=\"wide\" id=\"main{}\">\n{}</div>\n<style>\n{}</style>\n"
      "<details><summary>Choose rows and columns</summary>\n{}</p>\n<p>For the files, give the "
      "report <code>rows=[...]</code> and <code>columns=[...]</code>.</p></details>\n",
      section, table.html(), style, boxes);
}

std::string legend_list(const Study& study) {
  std::string items;
  for (const auto& [title, meaning] : legend_of(study))
    items += fmt::format("<li><b>{}</b>: {}.</li>\n", xml_text(title), xml_text(meaning));
  return fmt::format("<ul>\n{}<li>{}</li>\n</ul>\n", items, xml_text(kIntervalNote));
}

}  // namespace

std::string report_page(const std::vector<PageSection>& sections, const Table& unfinished) {
  std::string page(kHead);
  for (std::size_t index = 0; index < sections.size(); ++index) {
    const auto& [study, main, charts] = sections[index];
    page += fmt::format("<h2>{}</h2>\n", xml_text(study.command));
    page += table_to_choose_from(summary_table(main, Audience::kPeople), index);
    if (!charts.empty()) page += chart_svg(charts.front());
    page += legend_list(main);
    if (compares_arms(study))
      page += titled_table(3, "Every row", summary_table(study, Audience::kPeople)) +
              legend_list(study);
    for (const Chart& chart : charts | std::views::drop(1)) page += chart_svg(chart);
    page += titled_table(3, "Config keys that differ", differences_table(study));
    page += titled_table(3, "Every seed", seeds_table(study, Audience::kPeople));
  }
  return page + titled_table(2, "Unfinished runs", unfinished) + "</body>\n</html>\n";
}

}  // namespace mctsnet::detail
