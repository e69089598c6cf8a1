#include "jobs/job.h"

#include <utility>

#include <spdlog/spdlog.h>
#include <sys/times.h>
#include <unistd.h>

#include "core/interrupt.h"
#include "core/memory.h"
#include "core/migration.h"
#include "core/ranks.h"
#include "core/run_files.h"
#include "eval/keys.h"
#include "games/catalog.h"
#include "jobs/composition.h"
#include "jobs/exit_status.h"
#include "jobs/invocation.h"
#include "jobs/logging.h"
#include "jobs/provenance.h"
#include "jobs/resume.h"
#include "nets/hardware.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;

/// Every file is written by rename, so ending at once loses nothing.
MemoryWatch watch_memory() {
  const double limit = available_bytes();
  return {0.97 * limit, [limit] {
            spdlog::error("out of memory: there are {:.3g} GB", limit / kGigabyte);
            if (invocation().on_out_of_memory) return invocation().on_out_of_memory();
            std::_Exit(kFailed);
          }};
}

/// Of this process, and of any engine that it has started.
double cpu_seconds() {
  tms used{};
  times(&used);
  return static_cast<double>(used.tms_utime + used.tms_stime + used.tms_cutime + used.tms_cstime) /
         sysconf(_SC_CLK_TCK);
}

/// The trainer checks its data itself, and the other models of a comparison are measured anew.
void refuse_changed_world_model(const Config& config, const Inputs& inputs, const fs::path& run) {
  const Json model = config["agent"].to_json().value("model", Json());
  const Inputs first = read_run_record(run).inputs.value_or(Inputs());
  if (fs::exists(run / kCheckpointFile) && model.is_string() && first.contains(model) &&
      inputs.contains(model) && first.at(model) != inputs.at(model)) {
    config["agent"]["model"].fail(fmt::format("has changed since {} trained in it", run.string()));
  }
}

}  // namespace

PreparedJob::PreparedJob(const Command& command, Config config, std::vector<std::string> overrides,
                         const Hardware& chosen, const std::optional<fs::path>& resumed)
    : command_(&command), overrides_(std::move(overrides)), config_(config) {
  if (config.has("resume") && !config["resume"].is_null()) {
    config["resume"].fail("works only on the command line, and not in a sweep");
  }
  if (resumed) {
    config = with_first_origins(config, *resumed)
                 .with("resume", Config::from_json(resumed->string(), "resume="));
  }
  read_seed(config["seed"]);
  read_solver_limits(config["solver"]);
  if (!config["threads"].is_null()) threads_ = read_threads(config["threads"]);
  use_hardware(chosen);
  {
    const InputLog log;
    job_ = command.prepare(config, config.has("game") ? Games::make(config["game"]) : nullptr);
    inputs_ = log.inputs(config, resumed.value_or(fs::path()));
    inputs_changed_ = log.last_change();
  }
  if (resumed) refuse_changed_world_model(config, inputs_, *resumed);

  if (config.has("experiment")) {
    config["experiment"].text();
    for (const std::string_view section : command.foreign_sections) {
      if (config.has(section)) config[section].ignore();
    }
  }
  // A key that only an interpolation read looks unread in a saved, resolved config.
  if (!resumed) config.reject_unread();
}

bool PreparedJob::is_outdated(const fs::path& folder) const {
  const fs::path record = folder / RunFolder::kRecordFile;
  if (!fs::exists(record)) return false;
  RunRecord begun = read_run_record(folder);
  // Release 0.1.0 recorded no inputs. Its training is too dear to repeat unless one of them has
  // been written since; its measurements were made with other constants.
  if (!begun.inputs && (inputs_.empty() || (begun.command == "train" &&
                                            inputs_changed_ < fs::last_write_time(record))))
    record_inputs(folder, begun.inputs.emplace(inputs_));
  return begun.command != command_->name || begun.fingerprint() != fingerprint(config_, inputs_);
}

Outcome PreparedJob::run(const fs::path& folder, RunFolder::Opening opening) const {
  return run_with(threads_.value_or(cores_of_rank()), [&](ThreadPool& pool) {
    return folder.empty() ? job_({pool}) : run_in({pool, folder}, opening);
  });
}

Outcome PreparedJob::run_or_resume(const fs::path& folder, int threads,
                                   const std::optional<fs::path>& shared_folder) const {
  const bool was_begun = fs::exists(folder / RunFolder::kRecordFile);
  return run_with(threads, [&](ThreadPool& pool) {
    return run_in({pool, folder, shared_folder},
                  was_begun ? RunFolder::Opening::kExisting : RunFolder::Opening::kNew);
  });
}

Outcome PreparedJob::run_with(int threads, const std::function<Outcome(ThreadPool&)>& work) const {
  // A process that forks may have no other thread.
  ThreadPool pool(command_->starts_jobs ? 1 : threads);
  if (command_->starts_jobs) return work(pool);
  const MemoryWatch watch = watch_memory();
  return work(pool);
}

Outcome PreparedJob::run_in(const Workplace& workplace, RunFolder::Opening opening) const {
  std::optional<RunFolder> run;
  on_first_rank([&] {
    Json facts{{"seed", read_seed(config_["seed"])},
               {"threads", workplace.pool.threads()},
               {"ranks", rank_count()},
               {"device", hardware().device}};
    facts.update(provenance());
    run.emplace(workplace.folder, opening)
        .begin(std::string(command_->name), config_, overrides_, inputs_, facts);
    also_log_to(workplace.folder / "log.txt");
  });
  spdlog::info("writing to {}", workplace.folder.string());
  if (hardware().device != "cpu") spdlog::info("networks run on {}", hardware().device);

  Outcome outcome;
  try {
    outcome = job_(workplace);
  } catch (const Interrupted&) {
    if (rank_count() == 1) add_cpu_seconds(workplace.folder, cpu_seconds());
    throw;
  }
  on_first_rank([&] {
    add_cpu_seconds(workplace.folder, cpu_seconds());
    if (outcome.finished) run->finish(outcome.result);
  });
  return outcome;
}

Outcome run_single_job(const Command& command, const ConfigRequest& request) {
  if (const std::optional<Resumption> resumption = find_resumption(command.name, request)) {
    const Config config = migrate(compose(resumption->request).job);
    return PreparedJob(command, config, resumption->overrides, read_hardware(config, local_rank()),
                       resumption->folder)
        .run(resumption->folder, RunFolder::Opening::kExisting);
  }
  const ComposedConfig config = compose_job(request);
  invocation().launcher = SlurmLauncher::read(config.hydra["launcher"]);
  if (invocation().launcher && !command.starts_jobs)
    config.hydra["launcher"]["name"].fail("a launcher runs sweeps; add -m");
  const PreparedJob job(command, config.job, request.overrides,
                        read_hardware(config.job, local_rank(), command.plays_one_position));
  fs::path folder = config.hydra["run"]["dir"].path();
  if (config.run_dir_is_default) {
    on_first_rank([&] { folder = command.keeps_folder ? make_fresh_folder(folder) : fs::path(); });
  }
  // The ranks' clocks, and so the names that they composed, may differ.
  return job.run(from_first_rank(folder.string()), RunFolder::Opening::kNew);
}

}  // namespace mctsnet
