#include "cli/job.h"

#include <utility>

#include <spdlog/spdlog.h>

#include "cli/composition.h"
#include "cli/exit_status.h"
#include "cli/logging.h"
#include "cli/resume.h"
#include "cli/slurm.h"
#include "core/memory.h"
#include "core/ranks.h"
#include "experiments/hardware.h"
#include "experiments/provenance.h"
#include "experiments/settings.h"
#include "games/catalog.h"
#include "train/run_files.h"

namespace mctsnet::cli {
namespace {

namespace fs = std::filesystem;

/// Every file is written by rename, so ending at once loses nothing.
MemoryWatch watch_memory() {
  const double limit = available_bytes();
  return {0.97 * limit, [limit] {
            spdlog::error("out of memory: there are {:.3g} GB", limit / kGigabyte);
            std::_Exit(kFailed);
          }};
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

Outcome PreparedJob::run(const fs::path& folder, RunFolder::Opening opening) const {
  ThreadPool pool(threads_.value_or(cores_of_rank()));
  const MemoryWatch watch = watch_memory();
  return folder.empty() ? job_({pool}) : run_in({pool, folder}, opening);
}

Outcome PreparedJob::run_in_sweep(const fs::path& folder, int threads,
                                  const std::optional<fs::path>& shared_folder) const {
  ThreadPool pool(threads);
  const MemoryWatch watch = watch_memory();
  // They may have changed while the job waited in a queue.
  if (fs::exists(folder / RunFolder::kRecordFile) && read_run_record(folder).inputs != inputs_)
    set_aside(folder);
  const bool was_begun = fs::exists(folder / RunFolder::kRecordFile);
  return run_in({pool, folder, shared_folder},
                was_begun ? RunFolder::Opening::kExisting : RunFolder::Opening::kNew);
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

  Outcome outcome = job_(workplace);
  on_first_rank([&] {
    if (outcome.finished) run->finish(outcome.result);
  });
  return outcome;
}

Outcome run_single_job(const Command& command, const ConfigRequest& request) {
  if (const std::optional<Resumption> resumption = find_resumption(command.name, request)) {
    const Config config = compose(resumption->request).job;
    return PreparedJob(command, config, resumption->overrides, read_hardware(config, local_rank()),
                       resumption->folder)
        .run(resumption->folder, RunFolder::Opening::kExisting);
  }
  const ComposedConfig config = compose_job(request);
  if (const Config launcher = config.hydra["launcher"]; SlurmLauncher::read(launcher)) {
    launcher["name"].fail("a launcher runs sweeps; add -m");
  }
  const PreparedJob job(command, config.job, request.overrides,
                        read_hardware(config.job, local_rank()));
  fs::path folder = config.hydra["run"]["dir"].path();
  if (config.run_dir_is_default) {
    on_first_rank([&] { folder = command.keeps_folder ? make_fresh_folder(folder) : fs::path(); });
  }
  // The ranks' clocks, and so the names that they composed, may differ.
  return job.run(from_first_rank(folder.string()), RunFolder::Opening::kNew);
}

}  // namespace mctsnet::cli
