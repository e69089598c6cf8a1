#include "report/result_rows.h"

#include <cmath>
#include <stdexcept>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/strings.h"

namespace mctsnet {
namespace {

/// Any value as one short cell.
std::string note_text(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number_float()) return fmt::format("{:.4g}", value.get<double>());
  if (!value.is_structured()) return value.is_null() ? "" : json_text(value);
  std::vector<std::string> parts;
  for (const auto& [name, inner] : value.items())
    parts.push_back((value.is_object() ? name + '=' : "") + note_text(inner));
  return detail::join(parts, " ");
}

/// With the costs, and what is said of each side of a match, under names of their own.
Json flattened(Json row) {
  const auto lift = [&](const Json& cost, const std::string& suffix) {
    for (const std::string name : {"simulations", "network_calls", "seconds"}) {
      if (cost.contains(name)) row[fmt::format("{}_per_move{}", name, suffix)] = cost[name];
    }
  };
  const Json cost = row.value("cost_per_move", Json::object());
  lift(row.contains("cost_per_move") ? cost : Json(row), "");
  for (const std::string side : {"a", "b"}) {
    lift(cost.value(side, Json::object()), '_' + side);
    const Json credits = row.value(side, Json::object());
    for (const auto& [name, value] : credits.items())
      row[fmt::format("{} of {}", name, side)] = value;
  }
  return row;
}

Fields labels_of(const Json& row) {
  Fields labels;
  for (const char* name : {"agent", "simulations", "clock"}) {
    if (row.contains(name)) labels.push_back({name, note_text(row[name])});
  }
  return labels;
}

/// Of a list of records it gives the only one, or their count.
Fields all_as_notes(const Json& result) {
  Fields notes;
  for (const auto& [name, value] : result.get_ref<const Json::object_t&>()) {
    if (!value.is_array() || value.empty() || !value[0].is_object()) {
      notes.push_back({name, note_text(value)});
    } else if (value.size() == 1) {
      for (const auto& [key, inner] : value[0].items()) notes.push_back({key, note_text(inner)});
    } else {
      notes.push_back({name + "_count", std::to_string(value.size())});
    }
  }
  return notes;
}

ResultRow row_of(const Json& entry, const Json& result, const std::vector<std::string>& figures) {
  const Json flat = flattened(entry);
  const Fields reference = labels_of(result.value("reference", Json::object()));
  ResultRow row{.labels = labels_of(entry)};
  row.is_reference = !reference.empty() && row.labels == reference;
  for (std::string name : figures) {
    std::optional<Estimate> estimate = estimate_in(flat, name);
    if (!estimate) continue;
    // The reference is level with itself by definition, not by measurement.
    if (row.is_reference && (name == "accuracy_gain" || name == "elo")) estimate = Estimate();
    if (!result.value("held_out", true) && (name == "accuracy" || name.starts_with("validation_")))
      name = "training_" + name.substr(name.find('_') + 1);
    row.figures.push_back({name, *estimate});
  }
  if (row.figures.empty()) return {.notes = all_as_notes(entry)};

  if (!reference.empty())
    row.notes.push_back(
        {"against", fmt::format("{} at {}", reference[0].text, reference.at(1).text)});
  for (const char* name : {"best", "model", "constants", "model of a", "constants of a",
                           "model of b", "constants of b"}) {
    if (!flat.value(name, Json()).is_null()) row.notes.push_back({name, note_text(flat[name])});
  }
  return row;
}

}  // namespace

double measurement(const Json& value) {
  const auto number = value.get<double>();
  if (std::abs(number) > 1e50) throw std::range_error(json_text(value) + " is too large");
  return number;
}

std::optional<Estimate> estimate_in(const Json& row, const std::string& name) {
  if (!row.contains(name) || row[name].is_null() || row[name].is_structured()) return std::nullopt;
  const double value = measurement(row[name]);
  const bool is_main = name == "accuracy" || name == "score";
  const Json ends = row.value(name + "_interval", is_main ? row.value("interval", Json()) : Json());
  if (ends.is_null()) return Estimate{value, value, value};
  return Estimate{value, measurement(ends.at(0)), measurement(ends.at(1))};
}

std::vector<ResultRow> result_rows(const Json& result, const std::vector<std::string>& figures) {
  std::vector<ResultRow> rows;
  const Json benchmarks = result.value("results", Json::object());
  for (const auto& [name, value] : benchmarks.items()) {
    const double rate = measurement(value);
    rows.push_back({.labels = {{"benchmark", name}}, .figures = {{"value", {rate, rate, rate}}}});
  }
  // Those of `reproduce` are of many tables, which it has aggregated itself.
  for (const Json& entry : result.value("rows", Json::array())) {
    if (!entry.contains("table")) rows.push_back(row_of(entry, result, figures));
  }
  if (rows.empty()) rows.push_back(row_of(result, result, figures));
  return rows;
}

}  // namespace mctsnet
