#include "jobs/archive.h"

#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/error.h"
#include "core/file_lock.h"
#include "core/files.h"
#include "core/run_files.h"
#include "core/run_folder.h"
#include "core/strings.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;

constexpr const char* kOutdatedFile = "raw/outdated.txt";
constexpr std::size_t kMaxRawBytes = std::size_t{1} << 30;

std::string group_of(const std::string& job) { return job.substr(0, job.find('/')); }

Json record_of(const PlannedJob& job, const fs::path& run, const Json& facts) {
  const Json provenance = read_json_file(run / RunFolder::kRecordFile);
  Json record{{"name", job.name}};
  record.update(facts);
  // Release 0.1.0 kept the time in a file beside the run.
  const fs::path notes = run.string() + ".json";
  const bool has_notes = !provenance.contains("result_version") && fs::exists(notes);
  record["cpu_seconds"] = provenance.value("cpu_seconds", 0.0) +
                          (has_notes ? read_json_file(notes).value("cpu_seconds", 0.0) : 0);
  record["commit"] = provenance.at("commit");
  record["processor"] = provenance.at("hardware").at("processor");
  record["result"] = read_json_file(run / RunFolder::kResultFile);
  record["result"].erase("checkpoint");

  for (const Json& game : read_json_lines(run / "games.jsonl"))
    record["games"].push_back({game.at("opening"), game.at("seat_of_a"), game.at("score")});
  const std::vector<Json> positions = read_json_lines(run / "positions.jsonl");
  if (!positions.empty()) record["wrong"] = Json::array();
  for (std::size_t index = 0; index < positions.size(); ++index) {
    if (positions[index].at("value_lost") > 0) record["wrong"].push_back(index);
  }
  for (const Json& line : read_json_lines(run / RunFolder::kMetricsFile)) {
    if (line.contains("validation")) record["checkpoints"].push_back(line);
    record["last_step"] = line;
  }
  return record;
}

}  // namespace

Archive::Archive(fs::path folder, fs::path shipped)
    : folder_(std::move(folder)), shipped_(std::move(shipped)) {
  if (!fs::is_directory(folder_ / "raw")) return;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_ / "raw")) {
    if (entry.path().extension() == ".jsonl") read(entry.path());
  }
}

void Archive::read(const fs::path& file) {
  for (Json& record : read_json_lines(file)) {
    if (!record.is_object() || !record["name"].is_string() || !record.contains("command")) {
      throw InputError("{}: a line is not the record of a job", file.string());
    }
    const std::string name = record["name"];
    records_[name] = std::move(record);
  }
}

const Json* Archive::find(const std::string& job) const {
  const auto record = records_.find(job);
  return record == records_.end() ? nullptr : &record->second;
}

fs::path Archive::model_file(const PlannedJob& job) const {
  if (job.keeps.empty()) return {};
  return (job.ships ? shipped_ : folder_ / "models") / (job.keeps + ".safetensors");
}

void Archive::refuse_other_model(const PlannedJob& job) const {
  if (job.keeps.empty() || !fs::exists(model_file(job)) || find(job.name) != nullptr) return;
  const std::string name = fmt::format(R"("name":"{}")", job.name);
  const fs::path outdated = folder_ / kOutdatedFile;
  if (fs::exists(outdated) && detail::has_text(read_file(outdated, kMaxRawBytes), name)) return;
  throw InputError("output: {} is no model of an earlier run there; name another folder",
                   model_file(job).string());
}

void Archive::set_aside(const std::string& job, const Plan& plan) {
  append_to_file(folder_ / kOutdatedFile, json_text(*find(job)) + '\n');
  replace(job, nullptr, plan);
}

void Archive::store(const PlannedJob& job, const fs::path& run, const Json& facts,
                    const Plan& plan) {
  const Json record = record_of(job, run, facts);
  if (!job.keeps.empty()) write_file(model_file(job), read_file(run / kModelFile, kMaxRawBytes));
  replace(job.name, record, plan);
}

void Archive::replace(const std::string& job, const Json& record, const Plan& plan) {
  FileLock lock(folder_ / "raw/.lock");
  lock.lock();
  const fs::path file = folder_ / "raw" / (group_of(job) + ".jsonl");
  read(file);
  records_[job] = record;
  if (record.is_null()) records_.erase(job);

  // In the plan's order, and then those of another setting's plan.
  Words names;
  for (const PlannedJob& other : plan.jobs) names.push_back(other.name);
  for (const auto& [name, known] : records_) names.push_back(name);
  std::set<std::string> written;
  std::string text;
  for (const std::string& name : names) {
    if (find(name) != nullptr && group_of(name) == group_of(job) && written.insert(name).second)
      text += json_text(*find(name)) + '\n';
  }
  write_file(file, text);
}

}  // namespace mctsnet
