#include "jobs/plan_records.h"

#include <set>

#include <fmt/ranges.h>

#include "core/files.h"
#include "core/fingerprint.h"
#include "core/random.h"
#include "core/run_files.h"
#include "jobs/composition.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;

/// Of a file, of a run's model, or of all that is in another folder.
std::string digest_of_path(const fs::path& path) {
  const fs::path own = fs::exists(path / kModelFile) ? path / kModelFile : path;
  std::set<fs::path> files;
  if (fs::is_regular_file(own)) files.insert(own);
  std::error_code absent;  // The job will say so.
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(own, absent)) {
    if (entry.is_regular_file()) files.insert(entry.path());
  }
  std::string digests;
  for (const fs::path& file : files)
    digests += std::to_string(hash_bytes(read_file(file, std::size_t{1} << 34)));
  return std::to_string(hash_bytes(digests));
}

}  // namespace

Words overrides_of(const Need& tuner, const Json& result) {
  const Json settings = tuner.chosen_settings(result);
  Words words;
  for (const auto& [key, value] : settings.items()) words.push_back(tuner.override_of(key, value));
  return words;
}

std::optional<Words> PlanRecords::command_of(const PlannedJob& job) const {
  Words words = job.words;
  for (const Need& tuner : job.tuners) {
    const Json* const record = current(*plan_.find(tuner.job));
    if (record == nullptr) return std::nullopt;
    std::ranges::move(overrides_of(tuner, record->at("result")), std::back_inserter(words));
  }
  return words;
}

std::string PlanRecords::commands_digest(const PlannedJob& job) const {
  std::string text = fmt::format("{}", command_of(job).value_or(Words()));
  for (const std::string& model : job.models) text += commands_digest(*plan_.find(model));
  return fmt::format("{:016x}", hash_bytes(text));
}

fs::path PlanRecords::outer_file(const PlannedJob& job, const std::string& path) const {
  const auto is_named = [&](const std::string& model) {
    return path == model || path.starts_with(model + '/');
  };
  if (std::ranges::any_of(job.models, is_named) ||
      std::ranges::count(Words{"", "null", "pretrained", "rules", "sham"}, path) > 0) {
    return {};
  }
  constexpr std::string_view kOutside = "outside/";
  if (path.starts_with(kOutside) && !places_->outside.empty())
    return places_->outside / path.substr(kOutside.size());
  return places_->working_folder / Config::from_json(path, job.origin).path();
}

std::string PlanRecords::fingerprint_of(const PlannedJob& job) const {
  const std::optional<Words> words = command_of(job);
  if (!words) return "unknown";
  Inputs inputs;
  for (const std::string& model : job.models) inputs[model] = fingerprint_of(*plan_.find(model));
  for (const std::string& word : *words) {
    for (const std::string& path : paths_in(word)) {
      const fs::path file = outer_file(job, path);
      if (file.empty()) continue;
      if (!digests_.contains(file)) digests_[file] = digest_of_path(file);
      inputs[path] = digests_[file];
    }
  }
  const std::string key = fmt::format("{} {}", *words, inputs);
  if (!digests_.contains(key)) {
    const ConfigRequest request{
        places_->config_path, words->front(), {words->begin() + 1, words->end()}};
    digests_[key] = fingerprint(compose_job(request).job, inputs);
  }
  return digests_[key];
}

Json PlanRecords::identity_of(const PlannedJob& job) const {
  return {{"command", command_of(job).value()},
          {"lineage", commands_digest(job)},
          {"fingerprint", fingerprint_of(job)}};
}

const Json* PlanRecords::current(const PlannedJob& job) const {
  const Json* const record = archive_.find(job.name);
  if (record == nullptr || record->value("lineage", "") != commands_digest(job)) return nullptr;
  return !places_ || record->value("fingerprint", "") == fingerprint_of(job) ? record : nullptr;
}

}  // namespace mctsnet
