#include "experiments/study/archive.h"

#include <set>
#include <sstream>
#include <utility>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/file_lock.h"
#include "core/files.h"
#include "core/run_folder.h"
#include "core/strings.h"
#include "train/run_files.h"

namespace mctsnet::study {
namespace {

namespace fs = std::filesystem;

constexpr const char* kOutdatedFile = "raw/outdated.txt";
constexpr std::size_t kMaxRawBytes = std::size_t{1} << 30;

/// None if there is no such file.
std::vector<Json> json_lines(const fs::path& file) {
  std::vector<Json> lines;
  std::istringstream text(fs::exists(file) ? read_text_file(file, kMaxRawBytes) : "");
  for (std::string line; std::getline(text, line);) {
    if (!line.empty()) lines.push_back(parse_json(line, file.string()));
  }
  return lines;
}

std::string group_of(const std::string& piece) { return piece.substr(0, piece.find('/')); }

/// Without the board that it begins on, which may be other people's.
Json brief_game(const Json& game) {
  const Words moves = game.at("moves");
  const bool are_letters =
      std::ranges::all_of(moves, [](const std::string& move) { return move.size() == 1; });
  return {game.at("opening"), game.at("seat_of_a"), game.at("score"),
          fmt::format("{}", fmt::join(moves, are_letters ? "" : " "))};
}

Json record_of(const Piece& piece, const fs::path& run, const Json& facts) {
  const Json provenance = read_json_file(run / RunFolder::kRecordFile);
  Json record{{"name", piece.name}};
  record.update(facts);
  record["commit"] = provenance.at("commit");
  record["processor"] = provenance.at("hardware").at("processor");
  record["result"] = read_json_file(run / RunFolder::kResultFile);
  record["result"].erase("checkpoint");

  for (const Json& game : json_lines(run / "games.jsonl"))
    record["games"].push_back(brief_game(game));
  const std::vector<Json> positions = json_lines(run / "positions.jsonl");
  if (!positions.empty()) record["wrong"] = Json::array();
  for (std::size_t index = 0; index < positions.size(); ++index) {
    if (positions[index].at("value_lost") > 0) record["wrong"].push_back(index);
  }
  for (const Json& line : json_lines(run / RunFolder::kMetricsFile)) {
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
  for (Json& record : json_lines(file)) {
    if (!record.is_object() || !record["name"].is_string() || !record.contains("command")) {
      throw InputError("{}: a line is not the record of a piece", file.string());
    }
    const std::string name = record["name"];
    records_[name] = std::move(record);
  }
}

const Json* Archive::find(const std::string& piece) const {
  const auto record = records_.find(piece);
  return record == records_.end() ? nullptr : &record->second;
}

fs::path Archive::model_file(const Piece& piece) const {
  if (piece.model.empty()) return {};
  return (piece.ships ? shipped_ : folder_ / "models") / (piece.model + ".safetensors");
}

void Archive::refuse_other_model(const Piece& piece) const {
  if (piece.model.empty() || !fs::exists(model_file(piece)) || find(piece.name) != nullptr) return;
  const std::string name = fmt::format(R"("name":"{}")", piece.name);
  const fs::path outdated = folder_ / kOutdatedFile;
  if (fs::exists(outdated) && detail::has_text(read_file(outdated, kMaxRawBytes), name)) return;
  throw InputError("output: {} is no model of an earlier run there; name another folder",
                   model_file(piece).string());
}

void Archive::set_aside(const std::string& piece, const Plan& plan) {
  append_to_file(folder_ / kOutdatedFile, json_text(*find(piece)) + '\n');
  replace(piece, nullptr, plan);
}

void Archive::store(const Piece& piece, const fs::path& run, const Json& facts, const Plan& plan) {
  const Json record = record_of(piece, run, facts);
  if (!piece.model.empty())
    write_file(model_file(piece), read_file(run / kModelFile, kMaxRawBytes));
  replace(piece.name, record, plan);
}

void Archive::replace(const std::string& piece, const Json& record, const Plan& plan) {
  FileLock lock(folder_ / "raw/.lock");
  lock.lock();
  const fs::path file = folder_ / "raw" / (group_of(piece) + ".jsonl");
  read(file);
  records_[piece] = record;
  if (record.is_null()) records_.erase(piece);

  // In the plan's order, and then those of another setting's plan.
  Words names;
  for (const Piece& other : plan.pieces) names.push_back(other.name);
  for (const auto& [name, known] : records_) names.push_back(name);
  std::set<std::string> written;
  std::string text;
  for (const std::string& name : names) {
    if (find(name) != nullptr && group_of(name) == group_of(piece) && written.insert(name).second)
      text += json_text(*find(name)) + '\n';
  }
  write_file(file, text);
}

}  // namespace mctsnet::study
