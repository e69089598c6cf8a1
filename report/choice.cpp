#include "report/choice.h"

#include <set>

#include <fmt/ranges.h>

#include "core/error.h"
#include "report/arms.h"

namespace mctsnet::detail {
namespace {

using Names = std::vector<std::string>;

Names row_names(const Study& study, const RunGroup& group, const MeanRow& row) {
  Names names;
  for (const std::string& key : study.keys) names.push_back(text_of(group.settings, key));
  if (!row.result.labels.empty()) names.push_back(row.result.labels.front().text);
  std::erase(names, "");
  return names;
}

template <class Named>
void keep_in_order(std::vector<Named>& items, const Names& names) {
  std::vector<Named> kept;
  for (const std::string& name : names) {
    if (const Named* item = find_named(items, name)) kept.push_back(*item);
  }
  items = std::move(kept);
}

void gather_common_notes(Study& study) {
  std::vector<Fields*> notes;
  for (RunGroup& group : study.groups) {
    for (MeanRow& row : group.rows) notes.push_back(&row.result.notes);
  }
  for (const Field& note : notes.empty() ? Fields() : *notes.front()) {
    const auto has_it = [&](const Fields* own) { return std::ranges::count(*own, note) > 0; };
    if (!std::ranges::all_of(notes, has_it)) continue;
    study.common_notes.push_back(note);
    for (Fields* own : notes) std::erase(*own, note);
  }
}

}  // namespace

Study chosen_from(Study study, const TableChoice& choice) {
  for (RunGroup& group : study.groups) {
    std::erase_if(group.rows, [&](const MeanRow& row) {
      const Names names = row_names(study, group, row);
      return choice.rows && std::ranges::find_first_of(names, *choice.rows) == names.end();
    });
    for (MeanRow& row : group.rows) {
      if (!choice.columns) break;
      keep_in_order(row.result.figures, *choice.columns);
      keep_in_order(row.result.notes, *choice.columns);
    }
  }
  if (choice.rows)
    std::erase_if(study.groups, [](const RunGroup& group) { return group.rows.empty(); });
  return study;
}

Study main_view(const Study& study, const TableChoice& choice) {
  if (!compares_arms(study)) return chosen_from(study, choice);
  Names columns;
  for (const std::string name : {"accuracy", "training_accuracy", "score"})
    columns.insert(columns.end(), {name, name + std::string(kFromFirstArm)});
  columns.insert(columns.end(),
                 {"network_calls_per_move", "seconds_per_move", "model", "constants"});
  Study view = chosen_from(arms_of(study, choice.rows ? ArmRows::kAllBaselines : ArmRows::kMain),
                           {choice.rows, choice.columns.value_or(columns)});
  if (!choice.columns) gather_common_notes(view);
  return view;
}

void check_choice(const std::vector<Study>& studies, const TableChoice& choice) {
  std::set<std::string> rows;
  std::set<std::string> columns;
  for (const Study& study : studies) {
    for (const RunGroup& group : study.groups) {
      for (const MeanRow& row : group.rows) {
        for (const std::string& name : row_names(study, group, row)) rows.insert(name);
        for (const Figure& figure : row.result.figures) columns.insert(figure.name);
        for (const Field& note : row.result.notes) columns.insert(note.name);
      }
    }
  }
  const auto check_names = [](const char* key, const std::optional<Names>& wanted,
                              const auto& known) {
    for (const std::string& name : wanted.value_or(Names())) {
      if (!known.contains(name))
        throw InputError("{}: these runs have no '{}', only {}", key, name, fmt::join(known, ", "));
    }
  };
  check_names("rows", choice.rows, rows);
  check_names("columns", choice.columns, columns);
}

}  // namespace mctsnet::detail
