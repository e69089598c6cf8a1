#include "jobs/study.h"

#include <algorithm>
#include <set>

#include <spdlog/spdlog.h>

#include "agents/tuned_constants.h"
#include "core/error.h"
#include "core/model_file.h"
#include "core/resources.h"
#include "core/run_files.h"
#include "jobs/composition.h"
#include "jobs/tabulation.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;

/// Jobs name it by this link, so that their records hold no path of one machine.
void link_outside_data(const fs::path& outside, const fs::path& work) {
  if (std::error_code absent; outside.empty() || fs::equivalent(outside, work / "outside", absent))
    return;
  if (fs::is_symlink(work / "outside")) fs::remove(work / "outside");
  fs::create_directory_symlink(outside, work / "outside");
}

fs::path shipped_models_of(const fs::path& output) {
  std::error_code absent;
  return fs::equivalent(output, results_folder(), absent) ? pretrained_folder() : output / "models";
}

/// So that a fault in the input names the job.
void as_of(const PlannedJob& job, const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    throw InputError("{}: job {}: {}", job.origin, job.name, error.what());
  }
}

/// While it lives, the process works in that folder, where a job's name is the path to its run.
class WorkingFolder {
 public:
  explicit WorkingFolder(const fs::path& folder) { fs::current_path(folder); }
  WorkingFolder(const WorkingFolder&) = delete;
  WorkingFolder& operator=(const WorkingFolder&) = delete;
  ~WorkingFolder() {
    std::error_code gone;
    fs::current_path(before_, gone);
  }

 private:
  fs::path before_ = fs::current_path();
};

}  // namespace

StudyRun::StudyRun(StudyRequest request)
    : request_(std::move(request)),
      plan_(read_plan(request_.plan, request_.options)),
      archive_(request_.output, shipped_models_of(request_.output)),
      records_(plan_, archive_,
               request_.stored == StoredUse::kOnly ? std::nullopt : std::optional(request_.places)),
      tables_(plan_.tables) {
  std::erase_if(tables_, [&](const PlannedTable& table) {
    return request_.table != "all" && request_.table != table.name;
  });
  const PlannedJobs wanted = choose_jobs(plan_, request_.table, request_.only);
  if (request_.stored == StoredUse::kIgnore) due_ = with_needs(plan_, wanted);
  if (request_.stored == StoredUse::kReuse) due_ = unstored(wanted);
  protect_fuller_records();
  for (const PlannedJob* job : due_) archive_.refuse_other_model(*job);
}

PlannedJobs StudyRun::unstored(PlannedJobs wanted) const {
  const auto is_stored = [&](const PlannedJob& job, bool with_model) {
    return records_.current(job) != nullptr &&
           (!with_model || fs::exists(archive_.model_file(job)));
  };
  std::erase_if(wanted, [&](const PlannedJob* job) { return is_stored(*job, false); });
  return with_needs(plan_, wanted, is_stored);
}

bool StudyRun::is_due(const std::string& name) const {
  return std::ranges::binary_search(due_, plan_.find(name));
}

/// Hours of results must not give way to a quick run's, nor Boxoban's to generated levels'.
void StudyRun::protect_fuller_records() const {
  const bool is_quick = request_.options.is_quick;
  const PlanRecords own(plan_, archive_, std::nullopt);
  for (const bool has_outside_data : {false, true}) {
    if (due_.empty() || (!has_outside_data && !is_quick)) continue;
    const Plan plan = read_plan(request_.plan, {false, has_outside_data, request_.options.seed});
    const PlanRecords fuller(plan, archive_, std::nullopt);
    for (const PlannedJob* job : due_) {
      const PlannedJob* const same = plan.find(job->name);
      if (same == nullptr || fuller.current(*same) == nullptr || own.current(*job) != nullptr)
        continue;
      throw InputError("output: the stored {} is from {}, and would be lost; name another folder",
                       job->name, is_quick ? "a full run" : "a run with `outside`");
    }
  }
}

QueuedJob StudyRun::queued(const PlannedJob& job) const {
  const Command& command = find_command(job.words.front());
  if (command.converses || command.starts_jobs)
    throw InputError("`{}` cannot be a job", command.name);
  Words overrides(job.words.begin() + 1, job.words.end());
  for (std::string& word : overrides) {
    const Words paths = paths_in(word);
    const fs::path file = paths.size() == 1 ? records_.outer_file(job, paths.front()) : "";
    if (!file.empty() &&
        (!paths.front().starts_with("outside/") || request_.places.outside.empty()))
      word = word.substr(0, word.find('=') + 1) + as_override_text(file.string());
  }
  std::vector<Need> needs;
  for (const std::string& model : job.models) {
    if (is_due(model)) needs.push_back({model});
  }
  for (const Need& tuner : job.tuners) {
    if (is_due(tuner.job)) {
      needs.push_back(tuner);
    } else {
      const Json& result = records_.current(*plan_.find(tuner.job))->at("result");
      std::ranges::move(overrides_of(tuner, result), std::back_inserter(overrides));
    }
  }
  const bool is_timed = std::ranges::any_of(overrides, [](const std::string& word) {
    return word.starts_with("agent.seconds=") || word.starts_with("a.seconds=") ||
           word.starts_with("b.seconds=");
  });
  if (request_.device != "auto") overrides.push_back("device=" + request_.device);
  return {{.command = &command,
           .config =
               compose_job({request_.places.config_path, std::string(command.name), overrides}).job,
           .overrides = overrides,
           .name = job.name,
           .needs = needs,
           .shares_work = false,
           .takes_turns = true},
          is_timed || command.name == "bench"};
}

/// A stored model takes the place of its job's run, as that left it: without constants.
void StudyRun::bring_models(const PlannedJob& job) const {
  for (const std::string& name : job.models) {
    if (is_due(name)) continue;
    const fs::path stored = archive_.model_file(*plan_.find(name));
    const fs::path copy = request_.work / name / kModelFile;
    if (fs::exists(copy) && model_identity(copy) == model_identity(stored)) continue;
    if (fs::exists(copy.parent_path())) set_aside(copy.parent_path());
    Safetensors content = read_model_file(stored);
    content.metadata.erase(kTunedKey);
    write_model_file(copy, content);
  }
}

PlannedJobs StudyRun::unfinished(const Runner& runner) const {
  std::optional<WorkingFolder> inside;
  if (fs::is_directory(request_.work)) inside.emplace(request_.work);
  PlannedJobs left;
  std::set<std::string> done;
  for (const PlannedJob* job : due_) {
    as_of(*job, [&] {
      QueuedJob ticket = queued(*job);
      ticket.root = request_.work;
      const auto is_met = [&](const Need& need) { return done.contains(need.job); };
      if (std::ranges::all_of(ticket.needs, is_met) && runner.has_result(ticket)) {
        done.insert(job->name);
      } else {
        left.push_back(job);
      }
    });
  }
  return left;
}

std::optional<std::string> StudyRun::run_jobs(Runner& runner, int cores) {
  if (due_.empty()) return std::nullopt;
  fs::create_directories(request_.output / "raw");  // Before any job has run in vain.
  fs::create_directories(request_.work);
  link_outside_data(request_.places.outside, request_.work);
  const WorkingFolder inside(request_.work);
  for (const PlannedJob* job : due_) {
    const fs::path folder = request_.work / job->name;
    if (fs::exists(folder / kModelFile) && !fs::exists(folder / RunFolder::kRecordFile))
      set_aside(folder);
    bring_models(*job);
    as_of(*job, [&] { runner.add(queued(*job)); });
  }
  spdlog::info("if it is stopped, repeat the command with work={}", request_.work.string());
  return runner.run(request_.work, cores,
                    [&](const QueuedJob& job) { store(*plan_.find(job.name)); });
}

void StudyRun::store(const PlannedJob& job) {
  archive_.store(job, request_.work / job.name, records_.identity_of(job), plan_);
  // Or `stored=only`, which takes any config, would average outdated seeds with this one.
  const auto shares_cell = [&](const PlannedCell& cell) {
    return std::ranges::any_of(job.cells, std::bind_front(&PlannedCell::is_in_place_of, cell));
  };
  for (const PlannedJob& other : plan_.jobs) {
    if (std::ranges::any_of(other.cells, shares_cell) && archive_.find(other.name) != nullptr &&
        records_.current(other) == nullptr) {
      archive_.set_aside(other.name, plan_);
    }
  }
}

std::vector<std::pair<std::string, Json>> StudyRun::write_tables() const {
  const auto has_record = [&](const PlannedJob* job) { return records_.current(*job) != nullptr; };
  std::vector<std::pair<std::string, Json>> written;
  for (const PlannedTable& table : tables_) {
    const PlannedJobs own = plan_.jobs_of(table);
    // An empty table would take the place of one that another setting made.
    if (std::ranges::any_of(own, has_record))
      written.emplace_back(
          table.name, write_table(plan_, table, records_, with_needs(plan_, own), request_.output));
  }
  give_models_their_constants();
  if (written.empty() && request_.stored == StoredUse::kOnly)
    throw InputError("stored=only: {} has no results of this table and setting",
                     request_.output.string());
  return written;
}

void StudyRun::give_models_their_constants() const {
  for (const PlannedJob& job : plan_.jobs) {
    if (job.words.front() != "tune" || job.models.size() != 1) continue;
    const PlannedJob& model = *plan_.find(job.models.front());
    if (!fs::exists(archive_.model_file(model)) || records_.current(model) == nullptr ||
        records_.current(job) == nullptr) {
      continue;
    }
    const Words words = records_.command_of(job).value();
    const Config config =
        compose_job({request_.places.config_path, "tune", {words.begin() + 1, words.end()}}).job;
    store_constants(archive_.model_file(model), config["agent"],
                    config["by"].text() == "score" ? Purpose::kPlay : Purpose::kAccuracy,
                    records_.current(job)->at("result").at("best"));
  }
}

}  // namespace mctsnet
