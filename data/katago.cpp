#include "data/katago.h"

#include <unordered_set>
#include <utility>

#include <spdlog/spdlog.h>

#include "core/files.h"
#include "core/interrupt.h"
#include "core/ranks.h"
#include "core/shared_work.h"
#include "data/arrays.h"
#include "games/state_bytes.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;

constexpr FileFormat kLabelsFormat{"mctsnet KataGo labels"};
constexpr std::size_t kMaxModelBytes = std::size_t{4} << 30;
/// The most that a killed process loses.
constexpr std::size_t kLabelsPerFile = 2048;
constexpr int kLabelsPerSpan = 8;

std::uint64_t hash_of(const Line& line) { return hash_bytes(bytes_of(line.state)); }

}  // namespace

KataGo::KataGo(GamePtr game, KataGoSettings settings, const fs::path& cache)
    : game_(std::move(game)),
      settings_(std::move(settings)),
      identity_(fmt::format("katago-{:016x}-{}",
                            hash_bytes(read_file(settings_.model, kMaxModelBytes)),
                            settings_.visits)),
      folder_(cache / fmt::format("{}-{:016x}", identity_, hash_bytes(game_->spec().identity()))) {}

std::vector<Label> KataGo::label(std::span<const Line> lines, ThreadPool& pool,
                                 Progress* progress) {
  if (!std::exchange(has_read_, true)) read_kept();
  for (std::size_t first = 0; first < lines.size(); first += kLabelsPerFile)
    label_round(lines.subspan(first, std::min(kLabelsPerFile, lines.size() - first)), pool,
                progress);
  std::vector<Label> labels;
  for (const Line& line : lines) {
    const std::vector<float>& row = known_.at(hash_of(line));
    labels.push_back({.policy = {row.begin(), row.end() - 1},
                      .values = zero_sum(0, row.back()),
                      .move_values = std::vector<float>(row.size() - 1)});
  }
  return labels;
}

void KataGo::label_round(std::span<const Line> lines, ThreadPool& pool, Progress* progress) {
  std::vector<const Line*> missing;
  std::unordered_set<std::uint64_t> asked;
  for (const Line& line : lines) {
    if (!known_.contains(hash_of(line)) && asked.insert(hash_of(line)).second)
      missing.push_back(&line);
  }
  std::vector<Label> labels(missing.size());
  try {
    fill_spans(pool, labels, kLabelsPerSpan, [&](Span span) {
      std::unique_ptr<detail::KataGoProcess> engine = take_engine();
      for (int index = span.begin; index < span.end; ++index) {
        stop_if_interrupted();
        labels[index] = engine->label(*missing[index]);
      }
      const std::scoped_lock lock(mutex_);
      idle_.push_back(std::move(engine));  // One that has failed is never put back.
    });
  } catch (const RunError& failure) {
    keep(missing, labels);
    if (known_.empty()) throw;
    throw RunError(
        "{}; the {} labels so far are kept in {}, and the same command goes on from them",
        failure.what(), known_.size(), folder_.string());
  } catch (const Interrupted&) {
    keep(missing, labels);
    throw;
  }
  keep(missing, labels);
  if (progress != nullptr) progress->advance(std::ssize(lines));
}

std::unique_ptr<detail::KataGoProcess> KataGo::take_engine() {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty()) {
    try {
      return std::make_unique<detail::KataGoProcess>(game_, settings_);
    } catch (const InputError& absence) {
      throw InputError("data.command: {}; conda-forge has it as `katago`", absence.what());
    }
  }
  std::unique_ptr<detail::KataGoProcess> engine = std::move(idle_.back());
  idle_.pop_back();
  return engine;
}

void KataGo::read_kept() {
  std::string names;
  on_first_rank([&] {
    if (!fs::exists(folder_)) return;
    for (const fs::directory_entry& file : fs::directory_iterator(folder_))
      names +=
          file.path().extension() == ".safetensors" ? file.path().filename().string() + '/' : "";
  });
  const std::size_t width = game_->spec().actions + 1;
  // Every rank must find the same labels missing, though another process may be adding some.
  for (const fs::path& name : fs::path(from_first_rank(names))) {
    if (name.empty()) continue;
    try {
      Safetensors file = read_safetensors(folder_ / name, kLabelsFormat);
      const auto hashes = detail::unpack_all<std::uint64_t>(file, "hashes");
      const auto rows = detail::unpack<float>(file, "labels", hashes.size() * width);
      for (auto row = rows.begin(); const std::uint64_t hash : hashes) {
        known_[hash].assign(row, row + width);
        row += width;
      }
    } catch (const InputError& damage) {
      spdlog::warn("{}; those labels are made again", damage.what());
    }
  }
}

void KataGo::keep(const std::vector<const Line*>& lines, const std::vector<Label>& labels) {
  std::vector<std::uint64_t> hashes;
  std::vector<float> rows;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (labels[index].policy.empty()) continue;
    std::vector<float>& row = known_[hashes.emplace_back(hash_of(*lines[index]))];
    row = labels[index].policy;
    row.push_back(labels[index].values[0]);
    rows.insert(rows.end(), row.begin(), row.end());
  }
  if (hashes.empty()) return;
  Safetensors file;
  file.arrays["hashes"] = detail::pack(hashes, {std::ssize(hashes)});
  file.arrays["labels"] = detail::pack(rows, {std::ssize(hashes), game_->spec().actions + 1});
  write_safetensors(
      folder_ / fmt::format("{:016x}.safetensors", hash_bytes(file.arrays["hashes"].bytes)),
      kLabelsFormat, file);
}

}  // namespace mctsnet
