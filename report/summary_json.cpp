#include <nlohmann/json.hpp>

#include "report/report.h"
#include "report/run_groups.h"

namespace mctsnet {
namespace detail {
namespace {

Json fields_json(const Fields& fields) {
  Json object = Json::object();
  for (const Field& field : fields) object[field.name] = field.text;
  return object;
}

Json row_json(const MeanRow& row) {
  Json figures = Json::object();
  for (const Figure& figure : row.result.figures) {
    const auto [value, low, high] = figure.estimate;
    figures[figure.name] = {{"mean", value},
                            {"interval", figure.has_interval() ? Json{low, high} : Json()}};
  }
  return {{"labels", fields_json(row.result.labels)},
          {"seeds", row.seeds},
          {"figures", figures},
          {"notes", fields_json(row.result.notes)}};
}

Json group_json(const Study& study, const RunGroup& group) {
  Json json{{"settings", Json::object()}, {"runs", Json::array()}, {"rows", Json::array()}};
  for (const std::string& key : study.keys) {
    if (const Field* field = find_named(group.settings, key)) json["settings"][key] = field->text;
  }
  for (const StoredRun* run : group.runs) {
    if (run->finished()) json["runs"].push_back(run->folder.string());
  }
  for (const MeanRow& row : group.rows) json["rows"].push_back(row_json(row));
  return json;
}

}  // namespace
}  // namespace detail

Json summary_json(const std::vector<StoredRun>& runs, const TableChoice& choice) {
  Json summary{{"tables", Json::array()}, {"unfinished", Json::array()}};
  for (const detail::Study& whole : detail::studies_of(runs)) {
    const detail::Study study = detail::chosen_from(whole, choice);
    Json groups = Json::array();
    for (const detail::RunGroup& group : study.groups) {
      groups.push_back(detail::group_json(study, group));
    }
    summary["tables"].push_back(
        {{"command", study.command}, {"keys", study.keys}, {"groups", groups}});
  }
  for (const StoredRun& run : runs) {
    if (!run.finished()) summary["unfinished"].push_back(run.folder.string());
  }
  return summary;
}

}  // namespace mctsnet
