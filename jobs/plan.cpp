#include "jobs/plan.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/files.h"
#include "core/strings.h"
#include "jobs/plan_variables.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxPlanBytes = 1 << 20;
constexpr std::size_t kMaxPlannedJobs = 10'000;
constexpr std::size_t kMaxPlanFiles = 100;

std::string key_in(const std::string& word) { return word.substr(0, word.find('=')); }

/// Splits at blanks outside quotes and brackets, all of which stay for Hydra's grammar to read.
Words override_words(std::string_view line) {
  Words words(1);
  char quote = '\0';
  int depth = 0;
  for (const char letter : line) {
    if (quote != '\0') {
      if (letter == quote) quote = '\0';
    } else if (letter == '\'' || letter == '"') {
      quote = letter;
    } else if (letter == ' ' || letter == '\n' || letter == '\t') {
      if (depth == 0) words.emplace_back();
      continue;
    } else {
      depth += letter == '[' || letter == '{' ? 1 : letter == ']' || letter == '}' ? -1 : 0;
    }
    words.back() += letter;
  }
  std::erase(words, "");
  return words;
}

/// Of several overrides of one key, the last is kept.
void add_words(const Words& more, Words& words) {
  for (const std::string& word : more) {
    std::erase_if(
        words, [&](const std::string& earlier) { return earlier.starts_with(key_in(word) + '='); });
    words.push_back(word);
  }
}

void refuse_other_keys(const Config& map, const Words& known) {
  for (const auto& [key, value] : map.entries()) {
    if (std::ranges::count(known, key) == 0)
      value.fail(fmt::format("unknown key; the keys here are {}", fmt::join(known, ", ")));
  }
}

std::vector<Config> items_under(const Config& map, const char* key) {
  return map.has(key) ? map[key].items() : std::vector<Config>();
}

/// It will name a file or, with `is_path`, a folder inside another.
std::string checked_name(const std::string& name, const Config& source, bool is_path) {
  const auto is_plain = [&](char letter) {
    return detail::is_letter(letter) || detail::is_digit(letter) || letter == '-' ||
           letter == '.' || (is_path && letter == '/');
  };
  const auto is_odd = [](const std::string& part) { return part.empty() || part.starts_with('.'); };
  if (name.empty() || !std::ranges::all_of(name, is_plain) ||
      std::ranges::any_of(detail::split(name, '/'), is_odd)) {
    source.fail(fmt::format("'{}' is no name: use letters, digits, '_', '-'{} and an inner '.'",
                            detail::excerpt(name), is_path ? ", '/'" : ""));
  }
  return name;
}

PlannedTable read_table(const std::string& name, const Config& table) {
  PlannedTable planned{.name = checked_name(name, table, false),
                       .caption = table["caption"].text()};
  if (table.has("rows_of")) {
    planned.rows_of = table["rows_of"].text();
    return planned;
  }
  Words keys;
  for (const auto& [key, column] : table["columns"].entries()) {
    PlannedColumn& own = planned.columns.emplace_back(PlannedColumn{.key = key});
    if (!column.is_null()) {
      if (column.has("title")) own.title = column["title"].text();
      if (column.has("decimals")) own.decimals = column["decimals"].integer(0, 12);
      if (column.has("divided_by")) own.scale = 1 / column["divided_by"].number(1e-9, 1e9);
      if (column.has("times")) own.scale = column["times"].number(1e-9, 1e9);
      if (column.has("difference_of")) {
        own.difference_of = column["difference_of"].one_of(keys);
        own.less = column.has("less") ? column["less"].one_of(keys) : own.difference_of;
        if (column.has("against") || own.less == own.difference_of) {
          for (const auto& [label, value] : column["against"].entries()) value.text();
          own.against = column["against"].to_json();
        }
        own.is_verdict = column.has("verdict") && column["verdict"].boolean();
      }
      column.reject_unread();
    }
    keys.push_back(checked_name(key, column, false));
  }
  for (const Config& plot : items_under(table, "plots")) {
    PlannedPlot own{plot["column"].one_of(keys), plot["series"].text(), plot["x"].text()};
    own.x_is_column = std::ranges::count(keys, own.x) > 0;
    own.name = planned.name + '-' + own.column + (own.x_is_column ? '-' + own.x : "");
    for (const Config& series : items_under(plot, "left_out"))
      own.left_out.push_back(series.text());
    planned.plots.push_back(own);
  }
  return planned;
}

class PlanReader {
 public:
  explicit PlanReader(const PlanOptions& options)
      : options_(options), variables_(PlanVariables().with({{"run_seed", options.seed}})) {}

  void read(const fs::path& file) {
    if (++files_ > kMaxPlanFiles)
      throw InputError("{}: a plan has at most {} files; does one include itself?", file.string(),
                       kMaxPlanFiles);
    const Config root = Config::from_yaml(read_text_file(file, kMaxPlanBytes), file.string());
    refuse_other_keys(root, {"include", "let", "with_outside", "quick", "tables", "jobs"});
    for (const Config& other : items_under(root, "include"))
      read(file.parent_path() / other.path());

    quick_ = options_.is_quick && root.has("quick") ? std::optional(root["quick"]) : std::nullopt;
    bind(root, "let");
    if (options_.has_outside_data && !options_.is_quick) bind(root, "with_outside");
    if (quick_) bind(*quick_, "let");
    if (root.has("tables")) {
      for (const auto& [name, table] : root["tables"].entries()) add_table(name, table);
    }
    for (const Config& entry : items_under(root, "jobs")) add_jobs(entry, variables_);
  }

  Plan finish(const fs::path& file) {
    for (const PlannedTable& table : plan_.tables) {
      if (plan_.jobs_of(table).empty())
        throw InputError("{}: no job fills the table {}", file.string(), table.name);
      check_differences(table, file);
    }
    if (plan_.tables.empty()) throw InputError("{}: has no tables", file.string());
    assign_seeds();
    plan_.uses_seed = variables_.has_used("run_seed");
    return std::move(plan_);
  }

 private:
  static std::string own_seed(const PlannedJob& job) {
    return job.value_of("seed").empty() ? "0" : job.value_of("seed");
  }

  std::string models_seed(const PlannedJob& job) const {
    return job.models.empty() ? own_seed(job) : own_seed(*plan_.find(job.models.front()));
  }

  /// A job's own seed or, where those of a cell do not all differ, that of its model.
  void assign_seeds() {
    std::map<Json, std::vector<std::pair<const PlannedJob*, PlannedCell*>>> fillers;
    for (PlannedJob& job : plan_.jobs) {
      for (PlannedCell& cell : job.cells)
        fillers[Json{cell.table, cell.row, cell.column}].emplace_back(&job, &cell);
    }
    for (const auto& [place, jobs] : fillers) {
      const auto tells_apart = [&jobs = jobs](const auto& seed_of) {
        std::set<std::string> seeds;
        for (const auto& [job, cell] : jobs) seeds.insert(cell->seed = seed_of(*job));
        return seeds.size() == jobs.size();
      };
      if (!tells_apart(own_seed) && !tells_apart(std::bind_front(&PlanReader::models_seed, this))) {
        throw InputError("{}: {} and the other jobs that fill its cell need a seed each",
                         jobs.back().first->origin, jobs.back().first->name);
      }
    }
  }

  void check_differences(const PlannedTable& table, const fs::path& file) const {
    for (const PlannedColumn& column : table.columns) {
      const auto is_against = [&](const PlannedCell& cell) {
        Json row = cell.row;
        row.update(column.against);
        return cell.table == table.name && row == cell.row;
      };
      const auto has_it = [&](const PlannedJob& job) {
        return std::ranges::any_of(job.cells, is_against);
      };
      if (!column.difference_of.empty() && std::ranges::none_of(plan_.jobs, has_it)) {
        throw InputError("{}: {} is against {}, but no row of {} has those labels", file.string(),
                         column.key, json_text(column.against), table.name);
      }
    }
  }

  void bind(const Config& map, const char* key) {
    if (!map.has(key)) return;
    map[key].entries();
    variables_ = variables_.with(map[key].to_json());
  }

  void add_table(const std::string& name, const Config& written) {
    if (name == "all" || std::ranges::count(plan_.tables, name, &PlannedTable::name) > 0)
      written.fail("that name is taken");
    const Config table = variables_.expand(written);
    plan_.tables.push_back(read_table(name, table));
    table.reject_unread();
    if (options_.is_quick) plan_.tables.back().caption += kQuickCaption;
  }

  void add_jobs(const Config& entry, const PlanVariables& outer) {
    refuse_other_keys(entry, entry.has("jobs") ? Words{"for", "when", "jobs"}
                                               : Words{"for", "when", "name", "run", "agent", "a",
                                                       "b", "quick", "keeps", "ships", "cells"});
    outer.repeat(entry, [&](const PlanVariables& variables) {
      if (!entry.has("jobs")) return add_job(entry, variables);
      for (const Config& inner : entry["jobs"].items()) add_jobs(inner, variables);
    });
  }

  void add_job(const Config& entry, const PlanVariables& variables) {
    if (plan_.jobs.size() == kMaxPlannedJobs)
      entry.fail(fmt::format("a plan has at most {} jobs", kMaxPlannedJobs));
    PlannedJob job{
        .name = checked_name(variables.expand(entry["name"]).text(), entry["name"], true),
        .keeps = variables.text(entry, "keeps"),
        .ships = entry.has("ships") && variables.expand(entry["ships"]).boolean(),
        .origin = entry["name"].origin()};
    if (!job.keeps.empty()) checked_name(job.keeps, entry["keeps"], false);
    claim_folder(job.name, entry["name"]);
    add_words(override_words(variables.expand(entry["run"]).text()), job.words);
    if (job.words.empty()) entry["run"].fail("needs a command");
    add_agents(entry, variables, job);
    if (quick_) add_overrides(override_words(variables.text(*quick_, job.words.front())), job);
    if (options_.is_quick) add_overrides(override_words(variables.text(entry, "quick")), job);

    for (const std::string& word : job.words) {
      for (const fs::path path : paths_in(word)) {
        for (const std::string& name : {path.string(), path.parent_path().string()}) {
          if (names_.contains(name) && name != job.name) job.models.push_back(name);
          named_paths_.insert(name);
        }
      }
    }
    for (const Config& cells : items_under(entry, "cells"))
      variables.repeat(cells, [&](const PlanVariables& own) { add_cells(cells, own, job); });
    plan_.jobs.push_back(std::move(job));
  }

  void claim_folder(const std::string& name, const Config& source) {
    const auto inside = names_.lower_bound(name + '/');
    bool overlaps = inside != names_.end() && inside->starts_with(name + '/');
    for (fs::path above = name; !above.empty(); above = above.parent_path())
      overlaps |= names_.contains(above);
    const std::string first = name.substr(0, name.find('/'));
    if (overlaps || std::ranges::count(Words{"cache", "outside", "shared", "slurm"}, first) > 0)
      source.fail(fmt::format("the folder '{}' is taken, or lies in or around one that is", name));
    if (named_paths_.contains(name))
      source.fail(fmt::format("'{}' must come before the jobs that need it", name));
    names_.insert(name);
  }

  /// They also count over the job's tuners so far, whose choices are known only when it runs.
  static void add_overrides(const Words& words, PlannedJob& job) {
    add_words(words, job.words);
    for (Need& tuner : job.tuners) {
      for (const std::string& word : words) {
        if (word.starts_with(tuner.section + '.'))
          tuner.pinned.push_back(key_in(word).substr(tuner.section.size() + 1));
      }
    }
  }

  /// Each is the agent's name and then its settings, among which `tuned` and `budget_of` name jobs.
  void add_agents(const Config& entry, const PlanVariables& variables, PlannedJob& job) const {
    for (const std::string section : {"agent", "a", "b"}) {
      const Words words = override_words(variables.text(entry, section));
      if (words.empty()) continue;
      add_words({(section == "agent" ? section : "agent@" + section) + '=' + words.front()},
                job.words);
      for (const std::string& word : std::span(words).subspan(1)) {
        const std::string key = key_in(word);
        if (key != "tuned" && key != "budget_of") {
          add_overrides({fmt::format("{}.{}", section, word)}, job);
          continue;
        }
        const PlannedJob* const other =
            plan_.find(word.substr(std::min(key.size() + 1, word.size())));
        const char* const command = key == "tuned" ? "tune" : "accuracy";
        if (other == nullptr || other->words.front() != command)
          entry[section].fail(fmt::format("'{}' names no earlier job of `{}`", word, command));
        job.tuners.push_back({other->name, section});
      }
    }
  }

  void add_cells(const Config& written, const PlanVariables& variables, PlannedJob& job) const {
    Words tables;
    for (const PlannedTable& table : plan_.tables) tables.push_back(table.name);
    const Config cells = variables.expand(written);
    const PlannedTable& table =
        *std::ranges::find(plan_.tables, cells["in"].one_of(tables), &PlannedTable::name);
    for (const auto& [label, value] : cells["row"].entries()) value.text();
    const Json row = cells["row"].to_json();
    for (const PlannedPlot& plot : table.plots) {
      if (!row.contains(plot.series) ||
          !(plot.x_is_column || row.value(plot.x, Json()).is_number()))
        cells["row"].fail(fmt::format("the table's plot needs the label {} and the number {}",
                                      plot.series, plot.x));
    }
    for (const auto& [column, source] : cells.entries()) {
      if (std::ranges::count(Words{"in", "row", "for", "when"}, column) > 0) continue;
      if (std::ranges::count(table.columns, column, &PlannedColumn::key) == 0)
        source.fail(fmt::format("is no column of {}", table.name));
      const PlannedCell cell{table.name, row, column, source.text()};
      if (std::ranges::none_of(job.cells, std::bind_front(&PlannedCell::is_in_place_of, cell)))
        job.cells.push_back(cell);
    }
  }

  PlanOptions options_;
  PlanVariables variables_;
  /// Of the file that is being read, in a quick run.
  std::optional<Config> quick_;
  std::size_t files_ = 0;
  std::set<std::string> names_;
  std::set<std::string> named_paths_;
  Plan plan_;
};

}  // namespace

std::string PlannedJob::value_of(const std::string& key) const {
  const auto found = std::ranges::find(words, key, key_in);
  return found == words.end() ? "" : found->substr(std::min(key.size() + 1, found->size()));
}

const PlannedJob* Plan::find(const std::string& name) const {
  const auto found = std::ranges::find(jobs, name, &PlannedJob::name);
  return found == jobs.end() ? nullptr : &*found;
}

std::vector<const PlannedJob*> Plan::jobs_of(const PlannedTable& table) const {
  std::vector<const PlannedJob*> found;
  for (const PlannedJob& job : jobs) {
    if (job.name == table.rows_of ||
        std::ranges::count(job.cells, table.name, &PlannedCell::table) > 0)
      found.push_back(&job);
  }
  return found;
}

Plan read_plan(const fs::path& file, const PlanOptions& options) {
  PlanReader reader(options);
  reader.read(file);
  return reader.finish(file);
}

Words paths_in(const std::string& word) {
  const std::string key = key_in(word);
  const std::string last = key.substr(key.find_last_of(".+") + 1);
  const bool is_path =
      last.ends_with("checkpoint") ||
      std::ranges::count(Words{"init", "model", "models", "run"}, last) > 0 ||
      (last == "positions" && key.find('.') == std::string::npos);  // DAgger's is a count.
  if (key == word || !is_path) return {};
  const std::string value = word.substr(key.size() + 1);
  if (value.starts_with('[') && value.ends_with(']'))
    return detail::split(value.substr(1, value.size() - 2), ',');
  const bool is_quoted = value.size() > 1 && (value[0] == '\'' || value[0] == '"');
  return {is_quoted ? value.substr(1, value.size() - 2) : value};
}

}  // namespace mctsnet
