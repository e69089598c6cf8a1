#include "cli/job.h"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "cli/logging.h"
#include "core/run_folder.h"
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

/// A resumed run may change how it goes on, but not what it is.
void refuse_other_run(const Config& config, const fs::path& folder) {
  const Config saved = read_run_record(folder).config;
  for (const char* key : {"game", "network", "seed", "init"}) {
    if (config[key].to_json() != saved[key].to_json()) {
      config[key].fail("differs from the run being resumed; start a new one with init=DIR");
    }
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
  job_ = command.prepare(config, Games::make(config["game"]));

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
  if (resumed_) return run_in(*resumed_, true, available_cores());
  const fs::path wanted = config_.hydra["run"]["dir"].path();
  if (!config_.run_dir_is_default) return run_in(wanted, false, available_cores());
  if (command_->keeps_folder) return run_in(make_fresh_folder(wanted), false, available_cores());
  ThreadPool pool(threads_.value_or(available_cores()));
  return job_({.pool = pool});
}

Outcome PreparedJob::run_in(const fs::path& folder, bool goes_on, int cores) const {
  const RunFolder run(folder, goes_on ? RunFolder::Opening::kExisting : RunFolder::Opening::kNew);
  ThreadPool pool(threads_.value_or(cores));
  Json facts{{"seed", read_seed(config_.job["seed"])}, {"threads", pool.threads()}};
  facts.update(provenance());
  run.begin(std::string(command_->name), config_.job, overrides_, facts);
  also_log_to(folder / "log.txt");
  spdlog::info("writing to {}", folder.string());

  Outcome outcome = job_({.pool = pool, .folder = folder});
  if (outcome.finished) run.finish(outcome.result);
  return outcome;
}

}  // namespace mctsnet::cli
