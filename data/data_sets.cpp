#include "data/data_sets.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include "core/file_lock.h"
#include "core/files.h"
#include "core/ranks.h"
#include "data/reach.h"
#include "data/sources.h"
#include "games/state_bytes.h"

namespace mctsnet {
namespace {

/// Raise this when the same settings come to give other examples, so that old caches are passed by.
constexpr int kGeneratorVersion = 1;

std::string record_text(const PositionRecord& record) {
  const Line& line = record.line;
  std::string text =
      fmt::format("{} {} {}", hash_bytes(bytes_of(line.origin)), line.origin_ply, line.moves);
  if (record.score) text += " scored";  // The solver is then asked at any ply.
  if (record.game) {
    text += fmt::format("{} {}", fmt::join(record.game->returns.value_or(PlayerValues{}), " "),
                        record.game->implied_moves);
    for (const auto& [part, implied_moves] : record.game->earlier_parts)
      text += record_text({.line = part}) + fmt::format("{}", implied_moves);
  }
  return text;
}

}  // namespace

DataSets::DataSets(GamePtr game, DataSettings settings)
    : game_(std::move(game)),
      settings_(std::make_shared<const DataSettings>(std::move(settings))) {}

bool DataSets::validates_on_records() const {
  return std::ranges::count(detail::held_out_games(*game_, settings()), true) > 0;
}

Examples DataSets::get(Split split, ThreadPool& pool) const {
  const std::filesystem::path file = path(split);
  std::optional<FileLock> lock;
  on_first_rank([&] {
    if (std::filesystem::exists(file)) return;
    lock.emplace(file.string() + ".lock").lock();
    remove_partial_files(settings_->cache, file.filename().string());
  });
  if (on_any_rank(std::filesystem::exists(file))) {
    try {
      return Examples::load(file, game_);
    } catch (const InputError& error) {
      throw InputError("{}; delete this cached file to have it made again", error.what());
    }
  }

  const Stopwatch watch;
  Examples examples = make(split, pool);
  const bool may_be_empty = settings_->exhaustive_share && split == Split::kTest;
  if (examples.size() == 0 && is_imported(split)) {
    throw InputError(
        "positions: none is left to train on, since a fifth of all positions is held out "
        "for validation and test; import more");
  }
  if (examples.size() == 0 && !may_be_empty) {
    throw InputError("data: no {} position of {} fits these settings", split_name(split),
                     game_->spec().identity());
  }
  if (!is_imported(split) && examples.size() < settings_->size_of(split)) {
    spdlog::warn("{} yields only {} {} examples, not {}", game_->spec().identity(), examples.size(),
                 split_name(split), settings_->size_of(split));
  }
  examples.save(file);
  spdlog::info("made {} {} examples in {}: {}", examples.size(), split_name(split),
               format_duration(watch.seconds()), file.string());
  return examples;
}

bool DataSets::is_held_out(Split split) const {
  if (split == Split::kValidation && settings_->exhaustive_share) return false;
  const auto& trained = settings_->trained_on;
  return split != Split::kTrain &&
         (trained.empty() || (split == Split::kTest && std::ranges::max(trained).first < 1));
}

Examples DataSets::unseen(const Examples& examples, ThreadPool& pool) const {
  if (settings_->trained_on.empty() || !is_held_out(Split::kTest)) return examples;
  std::unordered_set<std::uint64_t> seen;
  for (const auto& [share, seed] : settings_->trained_on) {
    const DataSettings own{.exhaustive_share = share,
                           .solver_limits = settings_->solver_limits,
                           .seed = seed,
                           .cache = settings_->cache};
    const Examples trained = DataSets(game_, own).get(Split::kTrain, pool);
    for (int index = 0; index < trained.size(); ++index)
      seen.insert(game_->key(trained.state(index)));
  }
  Examples rest(game_);
  for (int index = 0; index < examples.size(); ++index) {
    if (!seen.contains(game_->key(examples.state(index))))
      rest.add(examples.line(index), examples.label(index));
  }
  return rest;
}

Examples DataSets::exam(Split split, ThreadPool& pool) const {
  const Examples all = split == Split::kTest ? unseen(get(split, pool), pool) : get(split, pool);
  Examples exam(game_);
  for (int index = 0; index < all.size(); ++index) {
    if (const Label label = all.label(index); allows_error(*game_, all.state(index), label)) {
      exam.add(all.line(index), label);
    }
  }
  if (exam.size() == 0) {
    throw InputError("data: the {} split has no solved position that allows an error",
                     split_name(split));
  }
  return exam;
}

std::string DataSets::identity(Split split) const {
  return fmt::format("{}-{}-{:016x}", game_->spec().name, split_name(split),
                     hash_bytes(description(split)));
}

std::filesystem::path DataSets::path(Split split) const {
  std::string name = identity(split);
  // What a solver gives up on is labelled by a search or left out.
  if (const SolverLimits& limits = settings_->solver_limits; limits != SolverLimits())
    name += fmt::format("-{}s-{}MB", limits.seconds, limits.megabytes);
  return settings_->cache / (name + ".safetensors");
}

bool DataSets::is_imported(Split split) const {
  return settings_->imported &&
         (split == Split::kTrain || (split == Split::kValidation && validates_on_records()));
}

std::string DataSets::description(Split split) const {
  const DataSettings& data = settings();
  const GameSpec& spec = game_->spec();
  std::string text =
      fmt::format("{} {}{} {} {}", kGeneratorVersion, spec.identity(), spec.data_variant, data.seed,
                  data.transitions ? "transitions " : "");
  if (data.exhaustive_share) return text + fmt::format("exhaustive {}", *data.exhaustive_share);
  if (split == Split::kTrain || !spec.has_solver) {
    text += fmt::format("{} {} ", data.exact_from_ply, data.teacher_simulations) +
            data.teacher_identity;
  }
  if (is_imported(split)) {
    if (spec.is_puzzle) text += fmt::format("{} ", data.detours);
    for (const PositionRecord& record : *data.imported) text += record_text(record);
    return text + fmt::format("{}", detail::held_out_games(*game_, data));
  }
  if (data.katago) text += fmt::format("{} ", data.detours);
  if (data.player_simulations > 0) {
    text += fmt::format("games {} {} {} {}", data.player_simulations, data.label_digest,
                        data.last_exam_ply, data.teacher_identity);
  }
  if (split == Split::kTrain) {
    if (data.played_share > 0)
      text += fmt::format("played {} {} ", data.played_share, data.last_exam_ply);
    return text + fmt::format("{} {} {}", data.train, data.detours, data.opening_share);
  }
  return text +
         fmt::format("{} {} {}", data.size_of(split), data.first_exam_ply, data.last_exam_ply);
}

Examples DataSets::make(Split split, ThreadPool& pool) const {
  const detail::SplitOrder order{game_, settings(), split, pool};
  if (settings_->exhaustive_share) return detail::from_enumeration(order);
  if (settings_->transitions) return detail::from_random_transitions(order);
  if (game_->spec().is_puzzle) return detail::from_levels(order);
  if (is_imported(split)) return detail::from_files(order);
  if (settings_->katago) return detail::from_katago_games(order);
  detail::check_within_reach(
      game_, settings(),
      split == Split::kTrain ? settings_->exact_from_ply : settings_->first_exam_ply);
  return settings_->player_simulations > 0 ? detail::from_games(order)
                                           : detail::from_random_play(order);
}

}  // namespace mctsnet
