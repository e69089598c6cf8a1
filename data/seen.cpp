#include "data/seen.h"

#include <nlohmann/json.hpp>

#include "core/fingerprint.h"
#include "core/model_file.h"
#include "core/run_folder.h"
#include "data/sources.h"
#include "eval/keys.h"

namespace mctsnet {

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

std::string game_fingerprint(const Game& game, const PositionRecord& record) {
  return fmt::format("{:016x}", detail::kinship_of(game, record));
}

Json sets_seen_in_import(const Game& game, const DataSettings& settings) {
  Json games = Json::array();
  for (std::size_t index = 0; const bool is_held_out : detail::held_out_games(game, settings)) {
    if (is_held_out) games.push_back(game_fingerprint(game, (*settings.imported)[index]));
    ++index;
  }
  return games.empty() ? games : Json::array({{{kHeldOutGamesKey, games}}});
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
