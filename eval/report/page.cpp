#include "eval/report/page.h"

#include <fmt/format.h>

#include "eval/report/tables.h"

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
body { font: 15px/1.45 sans-serif; color: #222; background: #fff; margin: 2em auto;
       padding: 0 1em; max-width: 1480px; }
h2 { margin-top: 2em; border-bottom: 1px solid #ccc; }
.wide { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; border-block: 2px solid; }
th, td { padding: 0.25em 0.8em; text-align: left; }
th { border-bottom: 1px solid; vertical-align: bottom; }
td { white-space: nowrap; }
tbody tr:nth-child(even) { background: #f4f4f4; }
svg { max-width: 100%; height: auto; vertical-align: top; margin-top: 1em; }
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

}  // namespace

std::string report_page(const std::vector<PageSection>& sections, const Table& unfinished) {
  std::string page = fmt::format("{}<p>{}</p>\n", kHead, xml_text(kIntervalNote));
  page += titled_table(2, "Unfinished runs", unfinished);
  for (const auto& [study, charts] : sections) {
    page += titled_table(2, study.command, summary_table(study, Audience::kPeople));
    for (const Chart& chart : charts) page += chart_svg(chart);
    page += titled_table(3, "Config keys that differ", differences_table(study));
    page += titled_table(3, "Every seed", seeds_table(study, Audience::kPeople));
  }
  return page + "</body>\n</html>\n";
}

}  // namespace mctsnet::detail
