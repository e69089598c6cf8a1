#include <spdlog/spdlog.h>

#include "core/progress.h"
#include "core/resources.h"
#include "eval/keys.h"
#include "jobs/invocation.h"
#include "jobs/study.h"
#include "jobs/tabulation.h"

namespace mctsnet::cli {
namespace {

namespace fs = std::filesystem;

struct Reproduction {
  StudyRequest request;
  /// The results that ship for this plan. Empty for a user's.
  fs::path shipped;
  bool is_dry_run = false;
  int cores = 1;

  /// From the stored records of jobs of these names. A quick run has none to go by.
  Outcome state_cost(const PlannedJobs& due) const {
    const Archive own(request.output, {});
    const Archive usual(shipped.empty() ? request.output : shipped, {});
    double seconds = 0;
    int unmeasured = 0;
    for (const PlannedJob* job : due) {
      const Json* const record = own.find(job->name) != nullptr || request.options.is_quick
                                     ? own.find(job->name)
                                     : usual.find(job->name);
      seconds += record != nullptr ? record->value("cpu_seconds", 0.0) : 0;
      unmeasured += record == nullptr ? 1 : 0;
    }
    std::string cost = fmt::format("{} job{} to run", due.size(), due.size() == 1 ? "" : "s");
    if (unmeasured < std::ssize(due))
      cost += fmt::format(", in about {} on one core", format_duration(seconds));
    if (unmeasured > 0)
      cost += unmeasured < std::ssize(due)
                  ? fmt::format(" for all but the {} that have never run", unmeasured)
                  : "; none has run before, so the time is unknown";
    spdlog::info("{}", cost);
    return {.result = {{"pieces", due.size()},
                       {"cpu_minutes", seconds / 60},
                       {"unmeasured", unmeasured},
                       {"rows", Json::array()}},
            .text = cost + ".\n\n"};
  }

  /// `stored=only` rebuilds the shipped records unless `output` has its own; `reuse` goes on from
  /// them only in the run's own folder.
  void copy_shipped_results(bool is_own_folder) const {
    if (shipped.empty() || request.options.is_quick || fs::exists(request.output / "raw")) return;
    const auto copy = [&](const fs::path& from, const char* name) {
      fs::create_directories(request.output / name);
      if (fs::exists(from))
        fs::copy(from, request.output / name,
                 fs::copy_options::skip_existing | fs::copy_options::recursive);
    };
    const bool reuses = request.stored == StoredUse::kReuse && is_own_folder;
    if (reuses || request.stored == StoredUse::kOnly) copy(shipped / "raw", "raw");
    if (!reuses || shipped != results_folder()) return;
    copy(shipped / "models", "models");
    copy(pretrained_folder(), "models");
  }

  Outcome operator()(const Workplace& workplace) {
    const bool is_own_folder = request.output.empty();
    if (is_own_folder) request.output = fs::absolute(workplace.folder / "results");
    if (request.work.empty()) request.work = fs::absolute(workplace.folder / "pieces");
    if (is_own_folder || !is_dry_run) copy_shipped_results(is_own_folder);

    StudyRun study(request);
    const std::optional<SlurmLauncher>& launcher = invocation().launcher;
    Runner runner(launcher);
    const PlannedJobs unfinished = study.unfinished(runner);
    Outcome outcome = state_cost(unfinished);
    if (is_dry_run) {
      for (const PlannedJob* job : unfinished) outcome.text += job->name + '\n';
      return outcome;
    }
    if (const std::optional<std::string> array = study.run_jobs(runner, cores)) {
      outcome.result["slurm_array"] = *array;
      if (!launcher->waits()) {
        outcome.text += fmt::format(
            "Submitted to Slurm. Once array {} has ended, repeat the command with work={}\n",
            *array, request.work.string());
        return outcome;
      }
    }
    for (const auto& [name, table] : study.write_tables()) {
      outcome.text += table["text"].get<std::string>() + '\n';
      for (Json row : table["rows"]) {
        row["table"] = name;
        outcome.result["rows"].push_back(row);
      }
    }
    for (const QueuedJob& job : runner.jobs()) {
      if (job.failure) outcome.text += fmt::format("Job {} failed: {}.\n", job.name, *job.failure);
      outcome.failed |= job.failure.has_value();
    }
    outcome.text += fmt::format("Written to {}\n", request.output.string());
    return outcome;
  }
};

fs::path read_optional_path(const Config& path) {
  return path.is_null() ? fs::path() : fs::absolute(path.path());
}

/// Sets the request's plan and table, and returns that plan.
Plan choose_plan(const Config& config, Reproduction& reproduction) {
  StudyRequest& request = reproduction.request;
  const auto names_in = [](const Plan& plan, Words names) {
    for (const PlannedTable& table : plan.tables) names.push_back(table.name);
    return names;
  };
  const Config table = config["table"];
  if (!config["plan"].is_null()) {
    request.plan = fs::absolute(config["plan"].path());
    Plan plan = read_plan(request.plan, request.options);
    request.table = table.text() == "tictactoe" && !table.is_from_command_line()
                        ? "all"
                        : table.one_of(names_in(plan, {"all"}));
    return plan;
  }
  const Plan study = read_plan(plans_folder() / "study.yaml", request.options);
  const Plan tictactoe = read_plan(plans_folder() / "tictactoe.yaml", request.options);
  Words names = names_in(study, {"all"});
  const bool is_of_study = std::ranges::count(names, table.text()) > 0;
  names.emplace_back("tictactoe");
  request.table = table.one_of(names_in(tictactoe, names)) == "tictactoe" ? "all" : table.text();
  request.plan = plans_folder() / (is_of_study ? "study.yaml" : "tictactoe.yaml");
  reproduction.shipped = is_of_study ? results_folder() : results_folder() / "tictactoe";
  return is_of_study ? study : tictactoe;
}

Job prepare_reproduce(const Config& config, const GamePtr& /*game*/) {
  const auto stored = config["stored"].choice<StoredUse>(
      {{"ignore", StoredUse::kIgnore}, {"reuse", StoredUse::kReuse}, {"only", StoredUse::kOnly}});
  Reproduction reproduction{
      .request = {.options = {.is_quick = config["quick"].boolean(),
                              .has_outside_data =
                                  !config["outside"].is_null() || stored == StoredUse::kOnly,
                              .seed = read_seed(config["seed"])},
                  .stored = stored,
                  .only = config["only"].is_null() ? "" : config["only"].text(),
                  .output = read_optional_path(config["output"]),
                  .work = read_optional_path(config["work"]),
                  .places = {.working_folder = fs::current_path(),
                             .outside = read_optional_path(config["outside"])},
                  .device = config["device"].text()},
      .is_dry_run = config["dry_run"].boolean(),
      .cores = read_threads(config["threads"])};
  StudyRequest& request = reproduction.request;
  for (const fs::path& folder : invocation().search_path)
    request.places.config_path.push_back(fs::absolute(folder));

  const Plan plan = choose_plan(config, reproduction);
  const PlannedJobs jobs = with_needs(plan, choose_jobs(plan, request.table, request.only));
  if (!request.places.outside.empty()) refuse_missing_data(jobs, request.places.outside);
  pass_over(config["precision"], "is fixed by the study");
  if (!plan.uses_seed) pass_over(config["seed"], "is fixed by the study");
  for (const PlannedTable& table : plan.tables) {
    if (!request.output.empty() && (request.table == "all" || request.table == table.name))
      refuse_other_files(request.output, table, request.options.is_quick);
  }
  return reproduction;
}

const bool has_reproduce =
    add_command({.name = "reproduce",
                 .summary = "make the tables of a plan: the paper's, or your own",
                 .prepare = prepare_reproduce,
                 .keeps_folder = true,
                 .starts_jobs = true});

}  // namespace
}  // namespace mctsnet::cli
