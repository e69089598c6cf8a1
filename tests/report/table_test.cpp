#include "report/table.h"

#include <stdexcept>

#include "tests/support/catch.h"

namespace mctsnet {
namespace {

Table scores() {
  return {.header = {"Agent", "Score"}, .rows = {{"uct", "0.5 [0.4, 0.6]"}, {"café", ""}}};
}

/// The CSV of one cell.
std::string csv_of(const std::string& cell) {
  std::string text = Table{.header = {cell}}.csv();
  text.pop_back();
  return text;
}

TEST_CASE("Markdown pads columns by letters and not by bytes") {
  CHECK(scores().markdown() ==
        "| Agent | Score          |\n"
        "| ----- | -------------- |\n"
        "| uct   | 0.5 [0.4, 0.6] |\n"
        "| café  |                |\n");
}

TEST_CASE("Markdown escapes only what would be markup") {
  CHECK(detail::markdown_text("a|b *c* <i> [x](y) _z_\n") == R"(a\|b \*c\* \<i> [x]\(y) \_z\_ )");
  CHECK(detail::markdown_text("tower_share") == "tower_share");
}

TEST_CASE("CSV quotes the cells that need it") {
  CHECK(scores().csv() == "Agent,Score\nuct,\"0.5 [0.4, 0.6]\"\ncafé,\n");
  CHECK(csv_of("say \"hi\"") == "\"say \"\"hi\"\"\"");
  CHECK(csv_of("two\nlines") == "\"two\nlines\"");
  CHECK(csv_of("a;=b") == "\"a;=b\"");
}

TEST_CASE("CSV keeps formulas as text and numbers as numbers") {
  for (const std::string formula : {"=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "-inf", "-"}) {
    CHECK(csv_of(formula) == "'" + formula);
  }
  CHECK(csv_of("\t=1") == "\"'\t=1\"");
  for (const std::string plain : {"-0.25", "-1e-05", "3", "a=b", ""}) CHECK(csv_of(plain) == plain);
}

TEST_CASE("LaTeX has booktabs rules") {
  CHECK(scores().latex() ==
        "\\begin{tabular}{lr@{~}r}\n\\toprule\n"
        "Agent & \\multicolumn{2}{c}{Score} \\\\\n\\midrule\n"
        "uct & $0.5$ & $\\scriptstyle[0.4, 0.6]$ \\\\\n"
        "café &  &  \\\\\n"
        "\\bottomrule\n\\end{tabular}\n");
}

TEST_CASE("Figures stand flush right and have real minus signs") {
  const Table table{.header = {"Gain", "Name"}, .rows = {{"-10.5", "-1"}, {"+2.0", "a-b"}}};
  CHECK_THAT(table.latex(), contains("{rl}") && contains("$-10.5$ & -1 \\\\\n$+2.0$ & a-b"));
  CHECK_THAT(table.html(), contains("<td class=\"figure\">−10.5</td><td>-1</td>"));
}

TEST_CASE("LaTeX escapes its special characters") {
  const Table table{.header = {R"(\input{x} 5% $a_b$ & #1)"}, .rows = {{"[1] ~^<>|"}, {"a---b"}}};
  CHECK_THAT(table.latex(), contains(R"(\textbackslash{}input\{x\} 5\% \$a\_b\$ \& \#1 \\)"));
  CHECK_THAT(table.latex(), contains(R"({}[1] \textasciitilde{}\textasciicircum{})"
                                     R"(\textless{}\textgreater{}\textbar{} \\)"));
  CHECK_THAT(table.latex(), contains("a-{}-{}-b"));
}

TEST_CASE("HTML escapes tags and quotes") {
  const Table table{.header = {"<b>", "x"}, .rows = {{"a&b", "\"it's\"\x01"}}};
  CHECK(table.html() ==
        "<table>\n<thead><tr><th>&lt;b&gt;</th><th>x</th></tr></thead>\n<tbody>\n"
        "<tr><td>a&amp;b</td><td>&quot;it&#39;s&quot; </td></tr>\n</tbody>\n</table>\n");
}

TEST_CASE("A row must have a cell for each column") {
  const Table table{.header = {"a", "b"}, .rows = {{"1"}}};
  CHECK_THROWS_AS(table.csv(), std::logic_error);
}

TEST_CASE("An estimate is scaled and rounded with its interval") {
  const Estimate estimate{.value = 0.0123, .low = -0.004, .high = 0.0286};
  CHECK(estimate_text(estimate, 1, 100) == "1.2 [-0.4, 2.9]");
  CHECK(signed_estimate_text(estimate, 1, 100) == "+1.2 [-0.4, +2.9]");
}

}  // namespace
}  // namespace mctsnet
