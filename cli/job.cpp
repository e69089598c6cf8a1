#include "cli/job.h"

#include <utility>

#include <spdlog/spdlog.h>

#include "cli/logging.h"
#include "cli/resume.h"
#include "experiments/provenance.h"
#include "experiments/settings.h"
#include "games/catalog.h"

namespace mctsnet::cli {
namespace {

namespace fs = std::filesystem;

}  // namespace

PreparedJob PreparedJob::compose_from(const Command& command, const ConfigRequest& request) {
  const std::optional<Resumption> resumption = find_resumption(command.name, request);
  if (!resumption) return {command, compose(request), request.overrides};
  return {command, compose(resumption->request), resumption->overrides, resumption->folder};
}

PreparedJob::PreparedJob(const Command& command, ComposedConfig composed,
                         std::vector<std::string> overrides, std::optional<fs::path> resumed)
    : command_(&command),
      overrides_(std::move(overrides)),
      resumed_(std::move(resumed)),
      config_(std::move(composed)) {
  Config config = config_.job;
  if (config.has("resume") && !config["resume"].is_null()) {
    config["resume"].fail("works only on the command line, and not in a sweep");
  }
  if (resumed_) config = config.with("resume", Config::from_json(resumed_->string(), "resume="));
  read_seed(config["seed"]);
  read_solver_limits(config["solver"]);
  if (!config["threads"].is_null()) threads_ = read_threads(config["threads"]);
  if (const std::string device = config["device"].text(); device != "cpu" && device != "auto") {
    config["device"].fail(fmt::format("'{}' is not available: this build runs on the cpu", device));
  }
  job_ = command.prepare(config, config.has("game") ? Games::make(config["game"]) : nullptr);

  if (config.has("experiment")) {
    config["experiment"].text();
    for (const std::string_view section : command.foreign_sections) {
      if (config.has(section)) config[section].ignore();
    }
  }
  // A key that only an interpolation read looks unread in a saved, resolved config.
  if (!resumed_) config.reject_unread();
}

Outcome PreparedJob::run() const {
  ThreadPool pool(threads_.value_or(available_cores()));
  if (resumed_) return run_in({pool, *resumed_}, RunFolder::Opening::kExisting);
  fs::path folder = config_.hydra["run"]["dir"].path();
  if (config_.run_dir_is_default) {
    if (!command_->keeps_folder) return job_({pool});
    folder = make_fresh_folder(folder);
  }
  return run_in({pool, folder}, RunFolder::Opening::kNew);
}

Outcome PreparedJob::run_in_sweep(const fs::path& folder, int threads,
                                  const fs::path& shared_folder) const {
  ThreadPool pool(threads);
  const bool was_begun = fs::exists(folder / RunFolder::kRecordFile);
  return run_in({pool, folder, shared_folder},
                was_begun ? RunFolder::Opening::kExisting : RunFolder::Opening::kNew);
}

Outcome PreparedJob::run_in(const Workplace& workplace, RunFolder::Opening opening) const {
  const RunFolder run(workplace.folder, opening);
  Json facts{{"seed", read_seed(config_.job["seed"])}, {"threads", workplace.pool.threads()}};
  facts.update(provenance());
  run.begin(std::string(command_->name), config_.job, overrides_, facts);
  also_log_to(workplace.folder / "log.txt");
  spdlog::info("writing to {}", workplace.folder.string());

  Outcome outcome = job_(workplace);
  if (outcome.finished) run.finish(outcome.result);
  return outcome;
}

}  // namespace mctsnet::cli
