#include "report/tables.h"

#include <array>
#include <cctype>
#include <ranges>

#include <fmt/format.h>

#include "core/strings.h"
#include "report/figures.h"

namespace mctsnet::detail {
namespace {

/// Columns come in blocks, in this order. Lines need not all have the same columns in a block.
enum Block : std::size_t { kSettings, kLabels, kSeeds, kFigures, kNotes, kFolder, kBlocks };
using TableLine = std::array<Fields, kBlocks>;

Table table_of(const std::vector<TableLine>& lines) {
  Table table;
  table.rows.resize(lines.size());
  for (std::size_t block = 0; block < kBlocks; ++block) {
    std::vector<std::string> names;
    for (const TableLine& line : lines) {
      // A column that only a later line has goes before that line's next one.
      auto place = names.end();
      for (const Field& cell : std::views::reverse(line[block])) {
        const auto known = std::ranges::find(names, cell.name);
        place = known != names.end() ? known : names.insert(place, cell.name);
      }
    }
    for (const std::string& name : names) {
      table.header.push_back(name);
      for (std::size_t row = 0; row < lines.size(); ++row) {
        table.rows[row].push_back(text_of(lines[row][block], name));
      }
    }
  }
  return table;
}

std::string heading(std::string name, Audience audience) {
  if (audience == Audience::kPeople && !name.empty())
    name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
  return name;
}

Fields figure_cells(const std::vector<Figure>& figures, Audience audience) {
  Fields cells;
  for (const Figure& figure : figures) {
    if (audience == Audience::kPrograms) {
      const auto end = [&](double value) {
        return figure.has_interval() ? fmt::format("{:.10g}", value) : "";
      };
      cells.push_back({figure.name, fmt::format("{:.10g}", figure.estimate.value)});
      cells.push_back({figure.name + "_low", end(figure.estimate.low)});
      cells.push_back({figure.name + "_high", end(figure.estimate.high)});
    } else if (const FigureStyle style = style_of(figure.name); !style.title.empty()) {
      cells.push_back({style.title, figure_text(figure.estimate, style)});
    }
  }
  return cells;
}

TableLine line_of(const Study& study, const RunGroup& group, const ResultRow& row,
                  Audience audience) {
  TableLine line;
  for (const std::string& key : study.keys) {
    line[kSettings].push_back({key, text_of(group.settings, key)});
  }
  for (const Field& label : row.labels) {
    line[kLabels].push_back({heading(label.name, audience), label.text});
  }
  line[kFigures] = figure_cells(row.figures, audience);
  for (const Field& note : row.notes) {
    line[kNotes].push_back({heading(note.name, audience), note.text});
  }
  return line;
}

}  // namespace

Table summary_table(const Study& study, Audience audience) {
  const std::vector<MeanRow> nothing_finished(1);
  std::vector<TableLine> lines;
  for (const RunGroup& group : study.groups) {
    for (const MeanRow& row : group.rows.empty() ? nothing_finished : group.rows) {
      lines.push_back(line_of(study, group, row.result, audience));
      lines.back()[kSeeds] = {{heading("seeds", audience), std::to_string(row.seeds)}};
    }
  }
  return table_of(lines);
}

Table seeds_table(const Study& study, Audience audience) {
  std::vector<TableLine> lines;
  for (const RunGroup& group : study.groups) {
    for (const StoredRun* run : group.runs) {
      for (const ResultRow& row : run->rows) {
        lines.push_back(line_of(study, group, row, audience));
        lines.back()[kSeeds] = {{heading("seed", audience), text_of(run->settings, "seed")}};
        lines.back()[kFolder] = {{heading("run", audience), run->folder.string()}};
      }
    }
  }
  return table_of(lines);
}

Fields legend_of(const Study& study) {
  Fields legend;
  for (const RunGroup& group : study.groups) {
    for (const MeanRow& row : group.rows) {
      for (const Figure& figure : row.result.figures) {
        const FigureStyle style = style_of(figure.name);
        if (!style.meaning.empty() && find_named(legend, style.title) == nullptr)
          legend.push_back({style.title, style.meaning});
      }
    }
  }
  for (const auto& [name, text] : study.common_notes)
    legend.push_back({heading(name, Audience::kPeople), text + ", in every row"});
  return legend;
}

Table differences_table(const Study& study) {
  Table table{.header = {"Key"}};
  for (const RunGroup& group : study.groups) table.header.push_back(label_of(group, study.keys));
  for (const std::string& key : study.differing_keys) {
    std::vector<std::string>& row = table.rows.emplace_back(1, key);
    for (const RunGroup& group : study.groups) row.push_back(text_of(group.settings, key));
  }
  return table;
}

Table unfinished_table(const std::vector<StoredRun>& runs) {
  Table table{.header = {"Run", "State", "Command"}};
  for (const StoredRun& run : runs) {
    if (run.finished()) continue;
    std::string state = run.status == StoredRun::Status::kNotStarted ? "not started" : "no result";
    if (!run.validations.empty()) {
      state += fmt::format(", validated at step {}", run.validations.back().step);
    }
    table.rows.push_back(
        {run.folder.string(), state, join(run.command, ' ', join(run.overrides, " "))});
  }
  return table;
}

}  // namespace mctsnet::detail

mctsnet::Table mctsnet::result_table(const Json& result, const std::vector<std::string>& figures,
                                     const std::vector<std::string>& notes) {
  std::vector<detail::TableLine> lines;
  for (ResultRow& row : result_rows(result, figures)) {
    std::erase_if(row.notes,
                  [&](const Field& note) { return std::ranges::count(notes, note.name) == 0; });
    lines.push_back(detail::line_of({}, {}, row, detail::Audience::kPeople));
  }
  return detail::table_of(lines);
}
