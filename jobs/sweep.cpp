#include "jobs/sweep.h"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include "agents/lineup.h"
#include "core/config/sweep.h"
#include "core/files.h"
#include "core/interrupt.h"
#include "games/catalog.h"
#include "jobs/composition.h"
#include "jobs/runner.h"
#include "report/report.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;

constexpr int kSweepFormatVersion = 1;

class Sweep {
 public:
  Sweep(const Command& command, const ConfigRequest& request) : command_(command) {
    for (int number = 0; const std::vector<std::string>& words : expand_sweep(request)) {
      std::vector<std::string> overrides = words;
      std::erase_if(overrides, [](const std::string& text) {
        return text.starts_with("hydra.") || text.starts_with("hydra/");
      });
      try {
        add_job(compose_job({request.search_path, request.name, words, number}), overrides);
      } catch (const InputError& error) {
        throw InputError("job {} ({}): {}", number, fmt::join(overrides, " "), error.what());
      }
      ++number;
    }
  }

  Outcome run() {
    if (folder_is_default_) folder_ = make_fresh_folder(folder_);
    refuse_another_use();
    FileLock lock(folder_ / ".lock");
    if (!lock.try_lock())
      throw InputError("{}: another process is running there", folder_.string());
    if (launcher_) SlurmLauncher::refuse_queued(folder_);
    for (const char* own : {".", "shared", "slurm"}) remove_partial_files(folder_ / own);
    write_record();

    std::optional<std::string> array;
    try {
      array = runner_->run(folder_);
    } catch (const Interrupted&) {
      spdlog::info("to go on, repeat the command with hydra.sweep.dir={}", folder_.string());
      throw;
    }
    Outcome outcome = array && !launcher_->waits() ? submitted(*array) : summarise();
    if (array) outcome.result["slurm_array"] = *array;
    return outcome;
  }

 private:
  void add_job(const ComposedConfig& config, const std::vector<std::string>& overrides) {
    const Config& hydra = config.hydra;
    if (!runner_) {
      folder_ = hydra["sweep"]["dir"].path();
      folder_is_default_ = config.sweep_dir_is_default;
      launcher_ = SlurmLauncher::read(hydra["launcher"]);
      runner_.emplace(launcher_);
    }
    const fs::path subfolder = hydra["sweep"]["subdir"].path().lexically_normal();
    runner_->add({{.command = &command_,
                   .config = config.job,
                   .overrides = overrides,
                   .name = subfolder.string()}});
    if (!config.run_dir_is_default && config.sweep_dir_is_default) {
      hydra["run"]["dir"].fail("a sweep's folder is named by hydra.sweep.dir");
    }
    if (config.job.has("resume") && !config.job["trainer"]["pause_at"].is_null()) {
      config.job["trainer"]["pause_at"].fail(
          "a sweep is stopped by Ctrl-C, and goes on when run again");
    }
    if (subfolder.is_absolute() || *subfolder.begin() == ".." || subfolder == ".") {
      hydra["sweep"]["subdir"].fail("must lie inside the sweep's folder");
    }
    if (!subfolders_.insert(subfolder).second)
      throw InputError("hydra.sweep.subdir: two jobs would share '{}'", subfolder.string());
    refuse_unlike_engines(config.job);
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
    if (record["jobs"].items().size() > runner_->jobs().size()) refuse("of more jobs");
    for (const QueuedJob& job : runner_->jobs()) {
      if (!fs::exists(folder_ / job.name / RunFolder::kRecordFile)) continue;
      const RunRecord begun = read_run_record(folder_ / job.name);
      // The same command line is the same sweep, whatever has become of the files.
      if (begun.overrides == job.overrides) continue;
      if (const auto key = differing_key(begun.config, job.config, {"solver"}))
        refuse(fmt::format("job {} has another {}", job.number, *key));
    }
  }

  void write_record() const {
    Json record{{"format_version", kSweepFormatVersion}, {"command", command_.name}};
    for (const QueuedJob& job : runner_->jobs())
      record["jobs"].push_back({{"folder", job.name}, {"overrides", job.overrides}});
    write_file(folder_ / RunFolder::kSweepFile, json_text(record, 2) + '\n');
  }

  Json listing() const {
    Json entries = Json::array();
    for (const QueuedJob& job : runner_->jobs()) {
      entries.push_back(
          {{"overrides", job.overrides},
           {"result", job.is_done ? read_json_file(job.folder() / RunFolder::kResultFile) : Json()},
           {"folder", job.folder().string()}});
      if (job.failure) entries.back()["error"] = *job.failure;
    }
    return {{"jobs", entries}};
  }

  Outcome submitted(const std::string& array) const {
    return {
        listing(),
        fmt::format("Submitted {} jobs as Slurm array {}. For their results: mctsnet report {}\n",
                    std::ranges::count(runner_->jobs(), false, &QueuedJob::is_done), array,
                    folder_.string())};
  }

  Outcome summarise() const {
    bool any_began = false;
    std::string failures;
    for (const QueuedJob& job : runner_->jobs()) {
      any_began |= fs::exists(job.folder() / RunFolder::kRecordFile);
      if (job.failure) failures += fmt::format("Job {} failed: {}.\n", job.number, *job.failure);
    }
    const std::string text = (any_began ? summary_text(load_runs({folder_})) : "") +
                             (failures.empty() ? "" : '\n' + failures);
    write_file(folder_ / "table.md", text);
    return {.result = listing(), .text = text, .failed = !failures.empty()};
  }

  const Command& command_;
  std::optional<SlurmLauncher> launcher_;
  std::optional<Runner> runner_;
  fs::path folder_;
  bool folder_is_default_ = true;
  std::set<fs::path> subfolders_;
  std::string timed_engine_;
};

}  // namespace

Outcome run_sweep(const Command& command, const ConfigRequest& request) {
  return Sweep(command, request).run();
}

}  // namespace mctsnet
