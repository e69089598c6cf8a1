#include "jobs/resume.h"

#include <algorithm>

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "core/error.h"
#include "core/migration.h"
#include "core/run_folder.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;

std::string key_of_override(const std::string& text) { return text.substr(0, text.find('=')); }

std::optional<fs::path> resumed_folder(ConfigRequest request) {
  const auto names_run = [](const std::string& text) { return text.starts_with("resume="); };
  if (std::ranges::none_of(request.overrides, names_run)) return std::nullopt;
  std::erase_if(request.overrides, [&](const std::string& text) {
    return !names_run(text) && !text.starts_with("hydra.run.dir=");
  });
  const ComposedConfig config = compose(request);
  if (config.job["resume"].is_null()) return std::nullopt;

  fs::path folder = config.job["resume"].path();
  const Config named = config.hydra["run"]["dir"];
  if (std::error_code absent;
      !config.run_dir_is_default && !fs::equivalent(named.path(), folder, absent)) {
    named.fail("a run goes on in its own folder; to keep the original, resume a copy of it");
  }
  return folder;
}

/// Repeating the first command line with resume=DIR added is the natural way to go on.
bool changes_nothing(const std::string& text, const RunRecord& record) {
  const std::string key = key_of_override(text);
  const auto latest =
      std::find_if(record.overrides.rbegin(), record.overrides.rend(),
                   [&](const std::string& earlier) { return earlier.starts_with(key + '='); });
  if (latest != record.overrides.rend() && *latest == text) return true;

  // A saved config has no groups left, but each option has its name.
  const Json saved = record.config.to_json().flatten();
  const auto option = saved.find('/' + key + "/name");
  return option != saved.end() && option->is_string() &&
         text == key + '=' + option->get<std::string>();
}

}  // namespace

std::optional<Resumption> find_resumption(std::string_view command, const ConfigRequest& request) {
  const std::optional<fs::path> folder = resumed_folder(request);
  if (!folder) return std::nullopt;
  if (fs::exists(*folder / RunFolder::kSweepFile)) {
    throw InputError("{0}: a sweep; repeat its command with hydra.sweep.dir={0}", folder->string());
  }
  const RunRecord record = read_run_record(*folder);
  if (record.command != command) {
    throw InputError("{}: a run of `{}`, not of `{}`", folder->string(), record.command, command);
  }

  Resumption resumption{
      .folder = *folder,
      .request = {.search_path = {*folder / RunFolder::kConfigFolder}, .name = "config"},
      .overrides = record.overrides};
  // Tuning leaves alone what the command line set, so the first one's values are set from it again.
  const Json saved = record.config.to_json().flatten();
  for (const std::string& text : record.overrides) {
    std::string path = '/' + key_of_override(text);
    std::ranges::replace(path, '.', '/');
    if (saved.contains(path) && text.find("${") == std::string::npos)
      resumption.request.overrides.push_back(text);
  }
  for (const std::string& text : request.overrides) {
    if (text.starts_with("hydra/"))
      throw InputError("{}: a launcher runs sweeps, and no resumed run", text);
    if (text.starts_with("resume=") || text.starts_with("hydra.") ||
        changes_nothing(text, record)) {
      continue;
    }
    if (key_of_override(text).find_first_of("/@") != std::string::npos) {
      throw InputError("{}: a resumed run keeps its groups' options", text);
    }
    resumption.request.overrides.push_back(text);
    resumption.overrides.push_back(text);
  }
  const Config resumed = migrate(compose(resumption.request).job);
  if (const std::optional<std::string> key =
          differing_key(record.config, resumed,
                        {"precision", "solver", "comparison", "trainer.steps", "trainer.pause_at",
                         "trainer.checkpoint_every", "trainer.log_every",
                         "trainer.tower.learning_rate", "trainer.search.learning_rate"})) {
    throw InputError("{}: cannot change in a resumed run; start a new one with init={}", *key,
                     folder->string());
  }
  if (resumed["solver"].to_json() != record.config["solver"].to_json()) {
    spdlog::warn(
        "solver: with other limits the data is made again, and differs wherever one of them is "
        "reached");
  }
  return resumption;
}

}  // namespace mctsnet
