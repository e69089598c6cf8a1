#include "cli/sweep.h"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include "cli/exit_status.h"
#include "cli/job.h"
#include "cli/logging.h"
#include "cli/resume.h"
#include "core/config/sweep.h"
#include "core/files.h"
#include "core/interrupt.h"
#include "core/process_pool.h"
#include "core/progress.h"
#include "eval/report/report.h"

namespace mctsnet::cli {
namespace {

namespace fs = std::filesystem;

constexpr int kSweepFormatVersion = 1;
constexpr const char* kSweepFile = "sweep.json";

struct SweepJob {
  /// Composed once, so that editing a file does not change a sweep that is under way.
  ComposedConfig config;
  /// Hydra's own settings left out, as Hydra leaves them out.
  std::vector<std::string> overrides;
  std::optional<int> threads;
  fs::path subfolder;
  std::optional<std::string> failure;
};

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
    refuse_another_use();
    FileLock lock(folder_ / ".lock");
    if (!lock.try_lock())
      throw InputError("{}: another process is running there", folder_.string());
    write_record();

    std::vector<int> unfinished;
    for (int job = 0; job < std::ssize(jobs_); ++job) {
      if (!fs::exists(folder_of(job) / RunFolder::kResultFile)) unfinished.push_back(job);
    }
    spdlog::info("{} of {} jobs to do in {}", unfinished.size(), jobs_.size(), folder_.string());
    try {
      if (!unfinished.empty()) launch(unfinished);
    } catch (const Interrupted&) {
      spdlog::info("to go on, repeat the command with hydra.sweep.dir={}", folder_.string());
      throw;
    }
    return summarise();
  }

 private:
  void add_job(const ConfigRequest& request) {
    std::vector<std::string> overrides = request.overrides;
    std::erase_if(overrides, [](const std::string& text) { return text.starts_with("hydra."); });
    try {
      const ComposedConfig config = compose(request);
      const PreparedJob job(command_, config, overrides);
      const Config& hydra = config.hydra;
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
      if (jobs_.empty()) {
        folder_ = hydra["sweep"]["dir"].path();
        folder_is_default_ = config.sweep_dir_is_default;
      }
      jobs_.push_back({config, overrides, job.threads(), subfolder});
    } catch (const InputError& error) {
      throw InputError("job {} ({}): {}", jobs_.size(), fmt::join(overrides, " "), error.what());
    }
  }

  fs::path folder_of(int job) const { return folder_ / jobs_[job].subfolder; }

  void refuse_another_use() const {
    if (!fs::exists(folder_ / kSweepFile)) return refuse_used_folder(folder_);
    const Config record =
        Config::from_json(read_json_file(folder_ / kSweepFile), (folder_ / kSweepFile).string());
    record["format_version"].integer(1, kSweepFormatVersion);
    const auto refuse = [&](const std::string& difference) {
      throw InputError("{}: holds another sweep ({}); name another folder", folder_.string(),
                       difference);
    };
    if (record["command"].text() != command_.name) refuse("of " + record["command"].text());
    if (record["jobs"].items().size() > jobs_.size()) refuse("of more jobs");
    for (int job = 0; job < std::ssize(jobs_); ++job) {
      if (!fs::exists(folder_of(job) / RunFolder::kRecordFile)) continue;
      if (const auto key =
              differing_key(read_run_record(folder_of(job)).config, jobs_[job].config.job)) {
        refuse(fmt::format("job {} has another {}", job, *key));
      }
    }
  }

  void write_record() const {
    Json record{{"format_version", kSweepFormatVersion}, {"command", command_.name}};
    for (const SweepJob& job : jobs_) {
      record["jobs"].push_back({{"folder", job.subfolder.string()}, {"overrides", job.overrides}});
    }
    write_file(folder_ / kSweepFile, json_text(record, 2) + '\n');
  }

  void launch(const std::vector<int>& chosen) {
    int cores = 0;
    bool threads_are_swept = false;
    for (const SweepJob& job : jobs_) {
      cores = std::max(cores, job.threads.value_or(available_cores()));
      threads_are_swept |= job.threads != jobs_.front().threads;
    }
    std::vector<ProcessTask> tasks;
    for (const int job : chosen) {
      const int threads = threads_are_swept ? jobs_[job].threads.value_or(cores)
                                            : std::max<int>(1, cores / std::ssize(chosen));
      tasks.push_back({threads, [this, job, threads] { return run_job(job, threads); }});
    }

    show_progress_as_log_lines();
    Progress progress("sweep", std::ssize(chosen));
    run_in_processes(tasks, cores, [&](int task, const std::optional<std::string>& failure) {
      jobs_[chosen[task]].failure = failure;
      if (failure) spdlog::error("job {} failed: {}", chosen[task], *failure);
      progress.advance();
    });
  }

  ExitStatus run_job(int job, int threads) const {
    name_log_lines(fmt::format("[job {}]", job));
    return reporting_errors([&] {
      spdlog::info("{}", fmt::join(jobs_[job].overrides, " "));
      PreparedJob(command_, jobs_[job].config, jobs_[job].overrides)
          .run_in_sweep(folder_of(job), threads, folder_ / "shared");
      return kDone;
    });
  }

  Outcome summarise() const {
    Outcome outcome;
    bool any_began = false;
    std::string failures;
    for (int job = 0; job < std::ssize(jobs_); ++job) {
      const fs::path result = folder_of(job) / RunFolder::kResultFile;
      Json entry{{"overrides", jobs_[job].overrides},
                 {"result", fs::exists(result) ? read_json_file(result) : Json()},
                 {"folder", folder_of(job).string()}};
      any_began |= fs::exists(folder_of(job) / RunFolder::kRecordFile);
      if (const std::optional<std::string>& failure = jobs_[job].failure) {
        entry["error"] = *failure;
        failures += fmt::format("Job {} failed: {}.\n", job, *failure);
        outcome.failed = true;
      }
      outcome.result["jobs"].push_back(entry);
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
};

}  // namespace

Outcome run_sweep(const Command& command, const ConfigRequest& request) {
  return Sweep(command, request).run();
}

}  // namespace mctsnet::cli
