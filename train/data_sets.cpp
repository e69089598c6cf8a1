#include "train/data_sets.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include "core/file_lock.h"
#include "train/teacher.h"

namespace mctsnet {
namespace {

/// Raise this when the same settings come to give other examples, so that old caches are passed by.
constexpr int kGeneratorVersion = 1;
/// Bounds the unlabelled lines in memory. Changing it changes the examples.
constexpr int kPositionsPerRound = 16'384;

bool allows_error(const Game& game, StateView state, const Label& label) {
  return std::ranges::any_of(game.legal_actions(state),
                             [&](Action action) { return label.policy[action] == 0; });
}

}  // namespace

DataSets::DataSets(GamePtr game, DataSettings settings)
    : game_(std::move(game)), settings_(std::move(settings)) {}

Examples DataSets::get(Split split, ThreadPool& pool) const {
  const std::filesystem::path file = path(split);
  std::optional<FileLock> lock;
  if (!std::filesystem::exists(file)) lock.emplace(file.string() + ".lock").lock();
  if (std::filesystem::exists(file)) {
    try {
      return Examples::load(file, game_);
    } catch (const InputError& error) {
      throw InputError("{}; delete this cached file to have it made again", error.what());
    }
  }

  const Stopwatch watch;
  Examples examples = split == Split::kTrain ? make_training_set(pool) : make_exam(split, pool);
  if (examples.size() == 0) {
    throw InputError("data: no {} position of {} fits these settings", split_name(split),
                     game_->spec().identity());
  }
  examples.save(file);
  spdlog::info("made {} {} positions in {}: {}", examples.size(), split_name(split),
               format_duration(watch.seconds()), file.string());
  return examples;
}

std::filesystem::path DataSets::path(Split split) const {
  return settings_.cache / fmt::format("{}-{}-{:016x}.safetensors", game_->spec().name,
                                       split_name(split), hash_bytes(description(split)));
}

std::string DataSets::description(Split split) const {
  std::string text =
      fmt::format("{} {} {} ", kGeneratorVersion, game_->spec().identity(), settings_.seed);
  if (split != Split::kTrain) {
    return text + fmt::format("{} {} {}",
                              split == Split::kTest ? settings_.test : settings_.validation,
                              settings_.first_exam_ply, settings_.last_exam_ply);
  }
  text += fmt::format("{} {} ", settings_.exact_from_ply, settings_.teacher_simulations);
  if (!settings_.imported) {
    return text +
           fmt::format("{} {} {}", settings_.train, settings_.detours, settings_.opening_share);
  }
  for (const Line& line : *settings_.imported) text += fmt::format("{}", line.moves);
  return text;
}

Examples DataSets::make_training_set(ThreadPool& pool) const {
  const Teacher teacher(game_, {.exact_from_ply = settings_.exact_from_ply,
                                .simulations = settings_.teacher_simulations,
                                .seed = settings_.seed});
  Examples examples(game_);
  const auto add = [&](const std::vector<Line>& lines, Progress& progress) {
    const std::vector<Label> labels = teacher.label(lines, pool, &progress);
    for (std::size_t index = 0; index < lines.size(); ++index) {
      examples.add(lines[index], labels[index]);
    }
  };
  if (settings_.imported) {
    const std::vector<Line> lines = imported_training_lines();
    Progress progress("labelling", std::ssize(lines));
    add(lines, progress);
    return examples;
  }

  PositionSampler sampler(*game_, Split::kTrain, settings_.seed);
  Progress progress("labelling", settings_.train);
  while (examples.size() < settings_.train) {
    const std::vector<Line> lines =
        sampler.for_training(std::min(kPositionsPerRound, settings_.train - examples.size()),
                             {.detours = settings_.detours,
                              .opening_share = settings_.opening_share,
                              .opening_plies = settings_.exact_from_ply});
    if (lines.empty()) {
      spdlog::warn("random play finds only {} training positions, not {}", examples.size(),
                   settings_.train);
      break;
    }
    add(lines, progress);
  }
  return examples;
}

Examples DataSets::make_exam(Split split, ThreadPool& pool) const {
  constexpr int kLeastRound = 64;
  const int wanted = split == Split::kTest ? settings_.test : settings_.validation;
  const Teacher solver(game_, {.exact_from_ply = 0});
  PositionSampler sampler(*game_, split, settings_.seed);
  Examples examples(game_);
  Progress progress(fmt::format("solving {} positions", split_name(split)), wanted);
  while (examples.size() < wanted) {
    const std::vector<Line> lines =
        sampler.for_exam(std::clamp(wanted - examples.size(), kLeastRound, 1024),
                         settings_.first_exam_ply, settings_.last_exam_ply);
    if (lines.empty()) {
      spdlog::warn("random play finds only {} {} positions that allow an error, not {}",
                   examples.size(), split_name(split), wanted);
      break;
    }
    const std::vector<Label> labels = solver.label(lines, pool);
    for (std::size_t index = 0; index < lines.size() && examples.size() < wanted; ++index) {
      if (!allows_error(*game_, lines[index].state, labels[index])) continue;
      examples.add(lines[index], labels[index]);
      progress.advance();
    }
  }
  return examples;
}

std::vector<Line> DataSets::imported_training_lines() const {
  std::vector<Line> lines;
  std::unordered_set<std::uint64_t> seen;
  int held_out = 0;
  for (const Line& line : *settings_.imported) {
    if (split_of(*game_, line.state) != Split::kTrain) {
      ++held_out;
    } else if (seen.insert(canonical_key(*game_, line.state)).second) {
      lines.push_back(line);
    }
  }
  spdlog::info("of {} positions, {} are held out for validation and test, and {} are repeats",
               settings_.imported->size(), held_out,
               settings_.imported->size() - held_out - lines.size());
  return lines;
}

}  // namespace mctsnet
