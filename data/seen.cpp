#include "data/seen.h"

#include <set>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/fingerprint.h"
#include "core/model_file.h"
#include "core/run_folder.h"
#include "core/strings.h"
#include "data/sources.h"
#include "eval/keys.h"

namespace mctsnet {
namespace {

/// Short, since a model carries one for each game. A chance likeness only loses a test game.
std::string game_digest(const Game& game, const PositionRecord& record) {
  return fmt::format("{:08x}", mix_bits(detail::kinship_of(game, record)) >> 32);
}

}  // namespace

Json sets_seen_by_run(const Config& config, const GameSpec& spec) {
  const std::string trainer = config.has("trainer") ? config["trainer"]["name"].text() : "";
  const auto one_set = [](double share, std::uint64_t seed) {
    return Json::array({{{"share", share}, {"seed", seed}}});
  };
  if (trainer == "supervised" && config["data"]["name"].text() == "exhaustive")
    return one_set(config["data"]["share"].number(0, 1), read_seed(config["data"]["seed"]));
  // In a game so small, self-play may reach any position.
  const bool is_small = spec.has_solver && spec.landmarks.solvable_from_ply == 0 && !spec.is_puzzle;
  return is_small && (trainer == "selfplay" || trainer == "ppo") ? one_set(1, 0) : Json::array();
}

Json sets_seen_in_import(const Game& game, const DataSettings& settings) {
  std::set<std::string> digests;
  for (std::size_t index = 0; const bool is_held_out : detail::held_out_games(game, settings)) {
    const PositionRecord& record = (*settings.imported)[index++];
    if (record.game && !is_held_out) digests.insert(game_digest(game, record));
  }
  if (digests.empty()) return Json::array();
  return Json::array({{{"games", fmt::format("{}", fmt::join(digests, " "))}}});
}

std::size_t drop_seen_games(const Game& game, const std::filesystem::path& model,
                            std::vector<PositionRecord>& games) {
  std::set<std::string> seen;
  for (const Config& set :
       Config::from_json(sets_seen_by_model(model, game.spec()), model.string()).items()) {
    if (set.has("games"))
      std::ranges::move(detail::split(set["games"].text(), ' '), std::inserter(seen, seen.end()));
  }
  return std::erase_if(games, [&](const PositionRecord& record) {
    return seen.contains(game_digest(game, record));
  });
}

Json sets_seen_by_model(const std::filesystem::path& file, const GameSpec& spec) {
  const InputLog unheard;  // The model is the input, and this follows from it.
  if (const std::string seen = read_model_file(file).metadata[kSeenKey]; !seen.empty())
    return parse_json(seen, file.string());
  // Of a model of 0.1.0, only its run folder can tell.
  return std::filesystem::exists(file.parent_path() / RunFolder::kRecordFile)
             ? sets_seen_by_run(read_run_record(file.parent_path()).config, spec)
             : Json::array();
}

}  // namespace mctsnet
