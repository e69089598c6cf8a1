#include "cli/sweep.h"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "cli/composition.h"
#include "cli/exit_status.h"
#include "cli/job.h"
#include "cli/slurm.h"
#include "cli/ticket.h"
#include "core/config/sweep.h"
#include "core/files.h"
#include "core/interrupt.h"
#include "core/process_pool.h"
#include "core/progress.h"
#include "eval/report/report.h"
#include "experiments/hardware.h"
#include "experiments/lineup.h"
#include "experiments/resources.h"
#include "games/catalog.h"

namespace mctsnet::cli {
namespace {

namespace fs = std::filesystem;

constexpr int kSweepFormatVersion = 1;

struct SweepJob : Ticket {
  /// What its config asks for.
  std::optional<int> wanted_threads;
  Inputs inputs;
  fs::file_time_type inputs_changed;
  std::optional<std::string> failure;

  bool was_begun() const { return fs::exists(folder() / RunFolder::kRecordFile); }
};

/// The dotted keys that only `later` has.
std::vector<std::string> added_keys(const Config& earlier, const Config& later) {
  std::vector<std::string> keys;
  for (const Json& change : Json::diff(earlier.to_json(), later.to_json())) {
    std::string key = change["path"].get<std::string>().substr(1);
    std::ranges::replace(key, '/', '.');
    if (change["op"] == "add" && !key.ends_with(".-")) keys.push_back(key);
  }
  return keys;
}

/// Release 0.1.0 recorded no inputs. Its training is too dear to repeat unless one of them has been
/// written since; its measurements were made with other constants.
bool had_these_inputs(const SweepJob& job, const RunRecord& begun) {
  return job.inputs.empty() ||
         (begun.command == "train" &&
          job.inputs_changed < fs::last_write_time(job.folder() / RunFolder::kRecordFile));
}

/// Leaves in the job's folder only what the job would make today.
void set_aside_if_outdated(const SweepJob& job) {
  RunRecord begun = read_run_record(job.folder());
  std::vector<std::string> newer;  // Their defaults do what was done without them.
  if (!begun.inputs && had_these_inputs(job, begun)) {
    record_inputs(job.folder(), begun.inputs.emplace(job.inputs));
  }
  if (begun.is_of_first_release && begun.overrides == job.overrides)
    newer = added_keys(begun.config, job.config);
  if (begun.fingerprint(newer) != fingerprint(job.config, job.inputs, kResultVersion, newer))
    set_aside(job.folder());
}

class Sweep {
 public:
  Sweep(const Command& command, const ConfigRequest& request) : command_(command) {
    std::set<fs::path> subfolders;
    for (const std::vector<std::string>& overrides : expand_sweep(request)) {
      stop_if_interrupted();
      add_job({request.search_path, request.name, overrides, static_cast<int>(jobs_.size())});
      if (!subfolders.insert(jobs_.back().subfolder).second) {
        throw InputError("hydra.sweep.subdir: two jobs would share '{}'",
                         jobs_.back().subfolder.string());
      }
    }
  }

  Outcome run() {
    if (folder_is_default_) folder_ = make_fresh_folder(folder_);
    for (SweepJob& job : jobs_) job.sweep_folder = folder_;
    refuse_another_use();
    FileLock lock(folder_ / ".lock");
    if (!lock.try_lock())
      throw InputError("{}: another process is running there", folder_.string());
    if (slurm_) SlurmLauncher::refuse_queued(folder_);
    for (const char* own : {".", "shared", "slurm"}) remove_partial_files(folder_ / own);
    for (const SweepJob& job : jobs_) {
      if (job.was_begun()) set_aside_if_outdated(job);
    }
    write_record();

    std::vector<int> unfinished;
    for (int job = 0; job < std::ssize(jobs_); ++job) {
      if (!jobs_[job].is_finished()) unfinished.push_back(job);
    }
    spdlog::info("{} of {} jobs to do in {}", unfinished.size(), jobs_.size(), folder_.string());
    if (unfinished.empty()) return summarise();
    if (slurm_) return submit(*slurm_, unfinished);
    try {
      launch(unfinished);
    } catch (const Interrupted&) {
      spdlog::info("to go on, repeat the command with hydra.sweep.dir={}", folder_.string());
      throw;
    }
    return summarise();
  }

 private:
  void add_job(const ConfigRequest& request) {
    std::vector<std::string> overrides = request.overrides;
    std::erase_if(overrides, [](const std::string& text) {
      return text.starts_with("hydra.") || text.starts_with("hydra/");
    });
    try {
      const ComposedConfig config = compose_job(request);
      const Config& hydra = config.hydra;
      if (jobs_.empty()) {
        folder_ = hydra["sweep"]["dir"].path();
        folder_is_default_ = config.sweep_dir_is_default;
        slurm_ = SlurmLauncher::read(hydra["launcher"]);
      }
      // A cluster's hardware is elsewhere, and the jobs' GPU should not fill with their checks.
      const bool runs_here = !slurm_ && read_hardware(config.job).device == "cpu";
      const PreparedJob job(command_, config.job, overrides,
                            runs_here ? read_hardware(config.job) : stand_in_hardware(config.job));
      if (!config.run_dir_is_default && config.sweep_dir_is_default) {
        hydra["run"]["dir"].fail("a sweep's folder is named by hydra.sweep.dir");
      }
      if (config.job.has("resume") && !config.job["trainer"]["pause_at"].is_null()) {
        config.job["trainer"]["pause_at"].fail(
            "a sweep is stopped by Ctrl-C, and goes on when run again");
      }
      const fs::path subfolder = hydra["sweep"]["subdir"].path().lexically_normal();
      if (subfolder.is_absolute() || *subfolder.begin() == ".." || subfolder == ".") {
        hydra["sweep"]["subdir"].fail("must lie inside the sweep's folder");
      }
      jobs_.push_back({{.command = &command_,
                        .config = config.job,
                        .overrides = overrides,
                        .subfolder = subfolder,
                        .number = request.job_number,
                        .shares_towers = !slurm_},
                       job.threads(),
                       job.inputs(),
                       job.inputs_changed()});
      refuse_unlike_engines(config.job);
    } catch (const InputError& error) {
      throw InputError("job {} ({}): {}", jobs_.size(), fmt::join(overrides, " "), error.what());
    }
  }

  /// The jobs of `accuracy` have one agent each, so none can see that its rival is slowed.
  void refuse_unlike_engines(const Config& config) {
    if (command_.name != "accuracy" || !is_timed_on_any_engine(config["agent"])) return;
    const std::string engine =
        seat_player(config["agent"], Games::make(config["game"]), Purpose::kAccuracy)
            .credits.engine;
    if (timed_engine_.empty()) timed_engine_ = engine;
    if (!engine.empty() && engine != timed_engine_) {
      config["agent"]["inference"].fail(
          "would time some jobs on Eigen and others on LibTorch; set it to torch");
    }
  }

  void refuse_another_use() const {
    if (!fs::exists(folder_ / RunFolder::kSweepFile)) return refuse_used_folder(folder_);
    const Config record = Config::from_json(read_json_file(folder_ / RunFolder::kSweepFile),
                                            (folder_ / RunFolder::kSweepFile).string());
    record["format_version"].integer(1, kSweepFormatVersion);
    const auto refuse = [&](const std::string& difference) {
      throw InputError("{}: holds another sweep ({}); name another folder", folder_.string(),
                       difference);
    };
    if (record["command"].text() != command_.name) refuse("of " + record["command"].text());
    if (record["jobs"].items().size() > jobs_.size()) refuse("of more jobs");
    for (int job = 0; job < std::ssize(jobs_); ++job) {
      if (!jobs_[job].was_begun()) continue;
      const RunRecord begun = read_run_record(jobs_[job].folder());
      // The same command line is the same sweep, whatever has become of the files.
      if (begun.overrides == jobs_[job].overrides) continue;
      if (const auto key = differing_key(begun.config, jobs_[job].config, {"solver"})) {
        refuse(fmt::format("job {} has another {}", job, *key));
      }
    }
  }

  void write_record() const {
    Json record{{"format_version", kSweepFormatVersion}, {"command", command_.name}};
    for (const SweepJob& job : jobs_) {
      record["jobs"].push_back({{"folder", job.subfolder.string()}, {"overrides", job.overrides}});
    }
    write_file(folder_ / RunFolder::kSweepFile, json_text(record, 2) + '\n');
  }

  void launch(const std::vector<int>& chosen) {
    int cores = 0;
    bool threads_are_swept = false;
    for (const SweepJob& job : jobs_) {
      cores = std::max(cores, job.wanted_threads.value_or(available_cores()));
      threads_are_swept |= job.wanted_threads != jobs_.front().wanted_threads;
    }
    std::vector<ProcessTask> tasks;
    for (const int job : chosen) {
      jobs_[job].threads = threads_are_swept ? jobs_[job].wanted_threads.value_or(cores)
                                             : std::max<int>(1, cores / std::ssize(chosen));
      tasks.push_back({jobs_[job].threads, [this, job] { return run_job(job); }});
    }

    show_progress_as_log_lines();
    Progress progress("sweep", std::ssize(chosen));
    run_in_processes(tasks, cores, [&](int task, const std::optional<std::string>& failure) {
      jobs_[chosen[task]].failure = failure;
      if (failure) spdlog::error("job {} failed: {}", chosen[task], *failure);
      progress.advance();
    });
  }

  ExitStatus run_job(int job) const {
    return reporting_errors([&] {
      if (is_built_for_cuda()) {  // A fork could not use it.
        const fs::path ticket = folder_ / "shared" / fmt::format("job-{}.json", job);
        jobs_[job].save(ticket);
        execl(detail::program_file().c_str(), "mctsnet", "--ticket", ticket.c_str(), nullptr);
        throw RunError("cannot start {}", detail::program_file().string());
      }
      jobs_[job].run();
      return kDone;
    });
  }

  Outcome submit(const SlurmLauncher& slurm, const std::vector<int>& chosen) {
    for (const int job : chosen) {
      jobs_[job].threads = jobs_[job].wanted_threads.value_or(slurm.cpus_per_task());
      jobs_[job].save(SlurmLauncher::ticket_in(folder_, job));
    }
    const std::string array = slurm.submit(folder_, chosen);
    for (const int job : chosen) {
      if (!slurm.waits() || jobs_[job].is_finished()) continue;
      jobs_[job].failure =
          "see " + SlurmLauncher::ticket_in(folder_, job).replace_extension("log").string();
    }
    Outcome outcome =
        slurm.waits()
            ? summarise()
            : Outcome{
                  .result = listing(),
                  .text = fmt::format(
                      "Submitted {} jobs as Slurm array {}. For their results: mctsnet report {}\n",
                      chosen.size(), array, folder_.string())};
    outcome.result["slurm_array"] = array;
    return outcome;
  }

  Json listing() const {
    Json entries = Json::array();
    for (const SweepJob& job : jobs_) {
      entries.push_back(
          {{"overrides", job.overrides},
           {"result",
            job.is_finished() ? read_json_file(job.folder() / RunFolder::kResultFile) : Json()},
           {"folder", job.folder().string()}});
      if (job.failure) entries.back()["error"] = *job.failure;
    }
    return {{"jobs", entries}};
  }

  Outcome summarise() const {
    Outcome outcome{.result = listing()};
    bool any_began = false;
    std::string failures;
    for (int job = 0; job < std::ssize(jobs_); ++job) {
      any_began |= jobs_[job].was_begun();
      if (const std::optional<std::string>& failure = jobs_[job].failure) {
        failures += fmt::format("Job {} failed: {}.\n", job, *failure);
        outcome.failed = true;
      }
    }
    outcome.text = (any_began ? summary_text(load_runs({folder_})) : "") +
                   (failures.empty() ? "" : '\n' + failures);
    write_file(folder_ / "table.md", outcome.text);
    return outcome;
  }

  const Command& command_;
  std::vector<SweepJob> jobs_;
  fs::path folder_;
  bool folder_is_default_ = true;
  std::optional<SlurmLauncher> slurm_;
  std::string timed_engine_;
};

}  // namespace

Outcome run_sweep(const Command& command, const ConfigRequest& request) {
  return Sweep(command, request).run();
}

}  // namespace mctsnet::cli
