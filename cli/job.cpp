#include "cli/job.h"

#include <algorithm>
#include <limits>

#include <spdlog/spdlog.h>

#include "cli/logging.h"
#include "experiments/provenance.h"
#include "experiments/settings.h"
#include "games/catalog.h"

namespace mctsnet::cli {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxThreads = 1024;

/// The folder of a `resume=DIR` override, if the command has that key.
std::optional<fs::path> resumed_folder(const ConfigRequest& request) {
  ConfigRequest only_resume = request;
  std::erase_if(only_resume.overrides,
                [](const std::string& text) { return !text.starts_with("resume="); });
  if (only_resume.overrides.empty()) return std::nullopt;
  const Config resume = compose(only_resume).job["resume"];
  return resume.is_null() ? std::nullopt : std::optional(resume.path());
}

/// Points `request` at the folder's saved config, and returns all the overrides of the run.
std::vector<std::string> continue_from(const fs::path& folder, const Command& command,
                                       ConfigRequest& request) {
  const RunRecord record = read_run_record(folder);
  if (record.command != command.name) {
    throw InputError("{}: a run of `{}`, not of `{}`", folder.string(), record.command,
                     command.name);
  }
  // Repeating the first command line with resume=DIR added is the natural way to go on.
  std::erase_if(request.overrides, [&](const std::string& text) {
    const auto same_key = [&](const std::string& earlier) {
      return earlier.starts_with(text.substr(0, text.find('=') + 1));
    };
    const auto latest = std::find_if(record.overrides.rbegin(), record.overrides.rend(), same_key);
    return text.starts_with("resume=") || text.starts_with("hydra.") ||
           (latest != record.overrides.rend() && *latest == text);
  });
  request.search_path = {folder / RunFolder::kConfigFolder};
  request.name = "config";

  std::vector<std::string> all = record.overrides;
  all.insert(all.end(), request.overrides.begin(), request.overrides.end());
  return all;
}

/// A resumed run may change how it goes on, but not what its checkpoint holds. Refusing here leaves
/// its folder as it was.
void refuse_other_run(const Config& config, const fs::path& folder) {
  const Config saved = read_run_record(folder).config;
  const Json before = saved.to_json();
  const Json now = config.to_json();
  for (std::string key :
       {"/game", "/network", "/seed", "/init", "/agent/name", "/agent/embedding", "/agent/backup",
        "/agent/simulation_policy", "/agent/readout", "/trainer/tower/optimizer",
        "/trainer/search/optimizer", "/trainer/search/frozen"}) {
    const Json::json_pointer place(key);
    if (before.value(place, Json()) == now.value(place, Json())) continue;
    std::ranges::replace(key, '/', '.');
    throw InputError("{}: differs from the run being resumed; start a new one with init={}",
                     key.substr(1), folder.string());
  }
  constexpr std::int64_t kMost = std::numeric_limits<std::int64_t>::max();
  const Config steps = config["trainer"]["steps"];
  if (steps.wide_integer(0, kMost) < saved["trainer"]["steps"].wide_integer(0, kMost)) {
    steps.fail("a resumed run can be made longer, not shorter; trainer.pause_at stops it early");
  }
}

}  // namespace

PreparedJob::PreparedJob(const Command& command, ConfigRequest request)
    : command_(&command),
      overrides_(request.overrides),
      resumed_(resumed_folder(request)),
      config_([&] {
        if (resumed_) overrides_ = continue_from(*resumed_, command, request);
        return compose(request);
      }()) {
  const Config& config = config_.job;
  if (resumed_) refuse_other_run(config, *resumed_);
  if (config.has("resume") && !config["resume"].is_null()) {
    config["resume"].fail("works only on the command line");
  }
  read_seed(config["seed"]);
  if (!config["threads"].is_null()) threads_ = config["threads"].integer(1, kMaxThreads);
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
  for (const std::string& text : resumed_ ? request.overrides : std::vector<std::string>()) {
    if (text.starts_with('+')) throw InputError("{}: a resumed run cannot gain keys", text);
  }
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
