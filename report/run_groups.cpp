#include "report/run_groups.h"

#include <map>
#include <optional>
#include <set>

#include "core/strings.h"
#include "report/arms.h"
#include "report/run_reader.h"

namespace mctsnet::detail {
namespace {

/// A key's value in each group, where it has one.
using KeyValues = std::vector<std::optional<std::string>>;

Fields experiment_settings(const StoredRun& run) {
  Fields settings = run.settings;
  std::erase_if(settings, [&](const Field& field) {
    // Speed is the result of a benchmark, so there the threads are part of the experiment.
    if (field.name == "threads") return run.command != "bench";
    return field.name == "seed" || field.name == "resume" || field.name == "data.cache";
  });
  settings.insert(settings.end(), run.inputs.begin(), run.inputs.end());
  return settings;
}

/// Each text that a field has in some run, once.
void merge_fields(const Fields& fields, Fields& merged) {
  for (const Field& field : fields) {
    const auto known = std::ranges::find(merged, field.name, &Field::name);
    if (known == merged.end()) {
      merged.push_back(field);
    } else if (!has_text(" / " + known->text + " / ", " / " + field.text + " / ")) {
      known->text += " / " + field.text;
    }
  }
}

/// Runs of one config have the same rows in the same order.
std::vector<MeanRow> mean_rows(const std::vector<const StoredRun*>& runs) {
  std::vector<MeanRow> means;
  std::set<std::string> seeds;
  for (const StoredRun* run : runs) {
    const std::string seed = text_of(run->settings, "seed");
    if (run->finished()) seeds.insert(seed);
    means.resize(std::max(means.size(), run->rows.size()));
    for (std::size_t index = 0; index < run->rows.size(); ++index) {
      const ResultRow& row = run->rows[index];
      MeanRow& mean = means[index];
      mean.result.is_reference |= row.is_reference;
      merge_fields(row.labels, mean.result.labels);
      merge_fields(row.notes, mean.result.notes);
      for (const Figure& figure : row.figures) {
        if (!mean.samples.contains(figure.name)) mean.result.figures.push_back(figure);
        const bool of_games = figure.name == "score";
        mean.samples[figure.name].push_back(
            {seed, figure.estimate, [=] { return read_unit_results(*run, index, of_games); }});
      }
    }
  }
  for (MeanRow& mean : means) {
    mean.seeds = static_cast<int>(seeds.size());
    for (Figure& figure : mean.result.figures)
      figure.estimate = mean_over_seeds(mean.samples[figure.name], style_of(figure.name)).estimate;
  }
  return means;
}

std::vector<RunGroup> groups_of(const std::vector<StoredRun>& runs, const std::string& command) {
  std::vector<RunGroup> groups;
  std::map<std::string, std::size_t> places;
  for (const StoredRun& run : runs) {
    if (run.command != command || run.status == StoredRun::Status::kNotStarted) continue;
    const auto [place, is_new] = places.try_emplace(run.experiment, groups.size());
    if (is_new) groups.push_back({.settings = experiment_settings(run)});
    groups[place->second].runs.push_back(&run);
  }
  for (RunGroup& group : groups) group.rows = mean_rows(group.runs);
  return groups;
}

std::set<std::string> overridden_keys(const std::vector<RunGroup>& groups) {
  std::set<std::string> keys;
  for (const RunGroup& group : groups) {
    for (const StoredRun* run : group.runs) {
      for (const std::string& text : run->overrides) {
        std::string key = text.substr(0, text.find('='));
        key.erase(0, key.find_first_not_of("+~"));
        keys.insert(key);
      }
    }
  }
  return keys;
}

/// Whether the options chosen around `key` settle its value: agent.name and agent.backup.name do
/// for agent.backup.hidden, unless two groups share both and still differ.
bool follows_from_options(const std::string& key, const std::map<std::string, KeyValues>& values) {
  const KeyValues& own = values.at(key);
  std::vector<KeyValues> options(own.size());
  for (auto dot = key.find('.'); dot != std::string::npos; dot = key.find('.', dot + 1)) {
    const auto option = values.find(key.substr(0, dot) + ".name");
    if (option == values.end() || option->first == key) continue;
    for (std::size_t group = 0; group < own.size(); ++group) {
      options[group].push_back(option->second[group]);
    }
  }
  std::map<KeyValues, std::optional<std::string>> settled;
  for (std::size_t group = 0; group < own.size(); ++group) {
    if (settled.try_emplace(options[group], own[group]).first->second != own[group]) return false;
  }
  return true;
}

/// Whether an input tells groups apart: it has changed, or one with the same config is known to
/// have had it and another is not.
bool input_differs(const std::string& name, const std::vector<RunGroup>& groups) {
  for (const RunGroup& first : groups) {
    for (const RunGroup& second : groups) {
      const std::string own = text_of(first.settings, name);
      const std::string other = text_of(second.settings, name);
      const auto is_shared = [&](const Field& field) {
        return text_of(first.settings, field.name) == field.text;
      };
      if (own.empty() || own == other) continue;
      if (!other.empty() || std::ranges::all_of(second.settings, is_shared)) return true;
    }
  }
  return false;
}

void find_keys(Study& study) {
  std::map<std::string, KeyValues> values;
  for (std::size_t group = 0; group < study.groups.size(); ++group) {
    for (const Field& field : study.groups[group].settings) {
      const auto [entry, is_new] = values.try_emplace(field.name, study.groups.size());
      if (is_new) study.differing_keys.push_back(field.name);
      entry->second[group] = field.text;
    }
  }
  std::erase_if(study.differing_keys, [&](const std::string& key) {
    if (key.starts_with("contents of ")) return !input_differs(key, study.groups);
    return std::ranges::adjacent_find(values[key], std::not_equal_to()) == values[key].end();
  });

  const std::set<std::string> overridden = overridden_keys(study.groups);
  // As an interpolation does.
  const auto copies_an_override = [&](const std::string& key) {
    return std::ranges::any_of(overridden, [&](const std::string& other) {
      return values.contains(other) && values.at(other) == values.at(key);
    });
  };
  for (const std::string& key : study.differing_keys) {
    if (overridden.contains(key) || key.starts_with("contents of ") ||
        !(follows_from_options(key, values) || copies_an_override(key))) {
      study.keys.push_back(key);
    }
  }
}

}  // namespace

std::vector<Study> studies_of(const std::vector<StoredRun>& runs) {
  std::vector<Study> studies;
  std::set<std::string> commands;
  for (const StoredRun& run : runs) {
    if (!commands.insert(run.command).second) continue;
    Study study{.command = run.command, .groups = groups_of(runs, run.command)};
    find_keys(study);
    add_differences(study);
    if (!study.groups.empty()) studies.push_back(std::move(study));
  }
  return studies;
}

std::string label_of(const RunGroup& group, const std::vector<std::string>& keys) {
  std::vector<std::string> pieces;
  for (const std::string& key : keys) {
    if (const Field* field = find_named(group.settings, key)) {
      pieces.push_back(key + '=' + field->text);
    }
  }
  return join(pieces, ", ");
}

}  // namespace mctsnet::detail
