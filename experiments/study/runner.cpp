#include "experiments/study/runner.h"

#include <cmath>
#include <ranges>
#include <set>
#include <utility>

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include "core/child_process.h"
#include "core/config/compose.h"
#include "core/error.h"
#include "core/files.h"
#include "core/random.h"
#include "core/run_folder.h"
#include "experiments/resources.h"
#include "experiments/tuning.h"
#include "train/run_files.h"

namespace mctsnet::study {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxBytes = std::size_t{1} << 30;

/// Beside a piece's folder: what was run there, and its CPU time so far.
fs::path notes_file(const fs::path& folder) { return folder.string() + ".json"; }

double cpu_seconds_of_children() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  const auto seconds = [](const timeval& time) {
    return static_cast<double>(time.tv_sec) + (1e-6 * static_cast<double>(time.tv_usec));
  };
  return seconds(usage.ru_utime) + seconds(usage.ru_stime);
}

Words settings_from(const Json& result) {
  if (result.contains("best")) return command_words(settings_text(result.at("best")));
  const double made = result.at("cost_per_move").at("simulations");
  return {simulations(static_cast<int>(std::ceil(made)))};
}

std::string digest_of_folder(const fs::path& folder) {
  std::set<fs::path> files;
  std::error_code absent;  // The piece will say so.
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder, absent)) {
    if (entry.is_regular_file()) files.insert(entry.path());
  }
  std::string digests;
  for (const fs::path& file : files)
    digests += std::to_string(hash_bytes(read_file(file, kMaxBytes)));
  return std::to_string(hash_bytes(digests));
}

/// Returns how it ended.
std::string run_program(const Words& words, const fs::path& folder) {
  ChildProcess child(Words{detail::program_file().string()} + words, folder);
  for (std::string line; child.output().read(line) != LineReader::Result::kEnd;) {
  }
  return child.ending();
}

}  // namespace

Runner::Runner(const Plan& plan, Archive& archive, RunnerSettings settings)
    : plan_(plan), archive_(archive), settings_(std::move(settings)) {
  for (const Piece& piece : plan.pieces)
    check(by_name_.emplace(piece.name, &piece).second, "pieces' names differ");
}

std::vector<const Piece*> Runner::models_of(const Piece& piece) const {
  std::vector<const Piece*> models;
  for (const std::string& word : piece.words) {
    const auto named = by_name_.find(word.substr(word.find('=') + 1));
    if (named != by_name_.end()) models.push_back(named->second);
  }
  return models;
}

std::optional<Words> Runner::command_of(const Piece& piece) const {
  Words words = piece.words;
  for (const auto& [tuner, key] : piece.tuned) {
    const Json* const tuned = current_record(*by_name_.at(tuner));
    if (tuned == nullptr) return std::nullopt;
    for (const std::string& setting : settings_from(tuned->at("result"))) {
      words.push_back(fmt::format("{}.{}", key, setting));
    }
  }
  return words;
}

std::string Runner::lineage_of(const Piece& piece) const {
  std::string text = fmt::format("{}", command_of(piece).value_or(Words()));
  for (const Piece* model : models_of(piece)) text += lineage_of(*model);
  return fmt::format("{:016x}", hash_bytes(text));
}

Config Runner::config_of(const Piece& piece) const {
  const Words words = command_of(piece).value();
  if (!configs_.contains(words)) {
    configs_.emplace(
        words,
        compose({settings_.config_path, words.front(), {words.begin() + 1, words.end()}}).job);
  }
  return configs_.at(words);
}

std::string Runner::fingerprint_of(const Piece& piece) const {
  const std::optional<Words> words = command_of(piece);
  if (!words) return "unknown";
  Inputs inputs;
  for (const Piece* model : models_of(piece)) inputs[model->name] = fingerprint_of(*model);
  for (const std::string& word : *words) {
    constexpr std::string_view kOutside = "positions=outside/";
    if (!word.starts_with(kOutside)) continue;
    if (!digests_.contains(word))
      digests_[word] = digest_of_folder(settings_.outside / word.substr(kOutside.size()));
    inputs[word] = digests_[word];
  }
  const std::string key = fmt::format("{} {}", *words, inputs);
  if (!digests_.contains(key)) digests_[key] = fingerprint(config_of(piece), inputs);
  return digests_[key];
}

const Json* Runner::current_record(const Piece& piece) const {
  const Json* const record = archive_.find(piece.name);
  if (record == nullptr || record->value("lineage", "") != lineage_of(piece)) return nullptr;
  return settings_.takes_any_config || record->value("fingerprint", "") == fingerprint_of(piece)
             ? record
             : nullptr;
}

Json Runner::notes_in_folder(const Piece& piece) const {
  const fs::path file = notes_file(settings_.work / piece.name);
  const Json notes = fs::exists(file) ? read_json_file(file) : Json::object();
  if (notes.value("fingerprint", "") != fingerprint_of(piece)) return {};
  // Somebody may have trained it on by hand.
  const fs::path folder = settings_.work / piece.name;
  const bool is_changed = fs::exists(folder / RunFolder::kRecordFile) &&
                          differing_key(read_run_record(folder).config, config_of(piece));
  return is_changed ? Json() : notes;
}

bool Runner::has_model_at_hand(const Piece& piece) const {
  return !notes_in_folder(piece).is_null() &&
         fs::exists(settings_.work / piece.name / RunFolder::kResultFile);
}

std::vector<const Piece*> Runner::schedule(const std::vector<const Piece*>& wanted,
                                           bool reuse) const {
  const auto is_stored = [&](const Piece& piece) {
    return reuse && current_record(piece) != nullptr;
  };
  std::set<const Piece*> due;
  for (const Piece* piece : wanted) {
    if (!is_stored(*piece)) due.insert(piece);
  }
  // A piece comes after all that it needs, so one pass from the end finds them.
  for (const Piece& piece : std::views::reverse(plan_.pieces)) {
    if (!due.contains(&piece)) continue;
    for (const Piece* model : models_of(piece)) {
      if (!is_stored(*model) ||
          !(has_model_at_hand(*model) || fs::exists(archive_.model_file(*model))))
        due.insert(model);
    }
    for (const auto& [tuner, key] : piece.tuned) {
      if (!is_stored(*by_name_.at(tuner))) due.insert(by_name_.at(tuner));
    }
  }
  return {due.begin(), due.end()};  // They lie in one array, so this is the plan's order.
}

void Runner::run(const Piece& piece, const Words& extra) {
  for (const Piece* model : models_of(piece)) {
    if (has_model_at_hand(*model)) continue;
    const fs::path copy = settings_.work / model->name / kModelFile;
    const std::string content = read_file(archive_.model_file(*model), kMaxBytes);
    if (fs::exists(copy) && read_file(copy, kMaxBytes) == content) continue;
    if (fs::exists(copy.parent_path())) set_aside(copy.parent_path());
    write_file(copy, content);
  }
  const std::optional<Words> command = command_of(piece);
  check(command.has_value(), "a piece runs after its tuners");
  const fs::path folder = settings_.work / piece.name;
  FileLock lock(folder.string() + ".lock");
  lock.lock();

  Json notes = notes_in_folder(piece);
  if (notes.is_null() || !fs::exists(folder / RunFolder::kResultFile)) {
    const bool resumes = !notes.is_null() && fs::exists(folder / kCheckpointFile);
    if (!resumes) {
      refuse_other_file(notes_file(folder), R"({"command":[)", "the notes of a piece");
      if (!notes.is_null()) fs::remove_all(folder);  // It was killed before it had anything.
      if (fs::exists(folder)) set_aside(folder);
      notes = {{"command", *command},
               {"lineage", lineage_of(piece)},
               {"fingerprint", fingerprint_of(piece)},
               {"cpu_seconds", 0.0}};
      write_file(notes_file(folder), json_text(notes));
    }
    const Words words = resumes ? Words{"train", "resume=" + piece.name}
                                : *command + Words{"hydra.run.dir=" + piece.name};
    spdlog::info("mctsnet {}", fmt::join(words, " "));
    const auto note_time = [&, before = cpu_seconds_of_children()] {
      notes["cpu_seconds"] = std::round(10 * (notes["cpu_seconds"].get<double>() +
                                              cpu_seconds_of_children() - before)) /
                             10;
      write_file(notes_file(folder), json_text(notes));
    };
    try {
      const std::string ending = run_program(words + extra, settings_.work);
      if (!fs::exists(folder / RunFolder::kResultFile))
        throw RunError("the piece {} {}", piece.name, ending);
    } catch (const std::exception&) {
      note_time();
      throw;
    }
    note_time();
  }
  archive_.store(piece, folder, notes, plan_);
  set_outdated_seeds_aside(piece);
}

/// Or `stored=only`, which takes any config, would average them with this one.
void Runner::set_outdated_seeds_aside(const Piece& piece) {
  const auto shares_cell = [&](const Cell& cell) {
    return std::ranges::any_of(piece.cells, [&](const Cell& own) {
      return own.table == cell.table && own.row == cell.row && own.column == cell.column;
    });
  };
  for (const Piece& other : plan_.pieces) {
    if (std::ranges::any_of(other.cells, shares_cell) && archive_.find(other.name) != nullptr &&
        current_record(other) == nullptr) {
      archive_.set_aside(other.name, plan_);
    }
  }
}

}  // namespace mctsnet::study
