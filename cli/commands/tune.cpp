#include <spdlog/spdlog.h>

#include "agents/grid.h"
#include "agents/judges.h"
#include "agents/lineup.h"
#include "data/keys.h"
#include "eval/keys.h"
#include "eval/tuning.h"
#include "jobs/command.h"
#include "report/table.h"

namespace mctsnet::cli {
namespace {

constexpr std::size_t kTrialsShown = 10;

using Tuner = std::vector<Trial> (*)(const Config&, const Json&, const Judge&);

struct Tuning {
  /// It starts from the config's constants, so that what is stored does not depend on what was.
  Player player;
  Purpose purpose;
  Json grid;
  Tuner tuner;
  bool stores;

  /// Over `count` `units`.
  Outcome run(const Judge& judge, int count, const std::string& units, bool is_held_out) const {
    const bool is_accuracy = purpose == Purpose::kAccuracy;
    const std::string merit = is_accuracy ? "accuracy" : "score";
    Json all = Json::array();
    Table table{.header = {"Settings", is_accuracy ? "Accuracy % [95%]" : "Score [95%]"}};
    for (const Trial& trial : tuner(player.agent, grid, judge)) {
      const Json settings = grid_settings(trial.agent, grid);
      all.push_back({{"settings", settings}, {merit, trial.merit.value}});
      if (table.rows.size() < kTrialsShown) {
        table.rows.push_back({settings_text(settings), is_accuracy
                                                           ? estimate_text(trial.merit, 2, 100)
                                                           : estimate_text(trial.merit, 3)});
      }
    }
    if (stores) {
      store_constants(player.networks.file, player.agent, purpose, all[0]["settings"]);
      spdlog::info("{} now carries the best", player.networks.file.string());
    }
    return {.result = {{units, count},
                       {"held_out", is_held_out},
                       {"model", player.credits.json()["model"]},
                       {"best", all[0]["settings"]},
                       {merit, all[0][merit]},
                       {"trials", all}},
            .text = fmt::format("{}: the best {} of {} settings, on {} {} {}\n\n{}", player.title(),
                                table.rows.size(), all.size(), count,
                                is_held_out ? "validation" : "training", units, table.markdown())};
  }
};

Job prepare_by_accuracy(const Config& config, const GamePtr& game, const Tuning& tuning) {
  if (!game->spec().has_solver)
    config["by"].fail("there is no solver to judge moves by; tune by=score");
  for (const char* key : {"positions", "games", "opening_plies"})
    pass_over(config[key], "is only for by=score");
  const DataSets data(game, read_data(config, game));
  DecisionSettings deciding = read_decision_settings(config, read_seed(config["seed"]));
  deciding.title = "tuning";
  return [=](const Workplace& workplace) {
    const Exam validation = data.exam(Split::kValidation, workplace.pool).to_exam();
    return tuning.run(
        judge_by_accuracy(tuning.player.networks, game, validation, deciding, workplace.pool),
        validation.size(), "positions", data.is_held_out(Split::kValidation));
  };
}

Job prepare_by_score(const Config& config, const GamePtr& game, const Tuning& tuning) {
  pass_over(config["data"], "is only for by=accuracy");
  ArenaSettings arena = tuning_arena(read_arena(config, game->spec(), read_seed(config["seed"])));
  Records given = read_openings(config["positions"], *game, playable_by({tuning.player}, game));
  std::vector<PositionRecord>& records = given.usable;
  if (!config["games"].is_null())
    records.resize(std::min<std::size_t>(records.size(), arena.games / game->spec().players));
  for (const PositionRecord& record : records) arena.openings.push_back(record.line);
  check_can_play(tuning.player.agent, tuning.player.recipe, *game,
                 {.records = records, .first_ply = arena.opening_plies});
  const int games =
      records.empty() ? arena.games : game->spec().players * static_cast<int>(records.size());
  const Json skipped = records.empty() ? Json() : Json(given.rejected.size());
  return [=](const Workplace& workplace) {
    Outcome outcome =
        tuning.run(judge_by_score(tuning.player.agent, tuning.grid, tuning.player.networks, game,
                                  arena, workplace.pool),
                   games, "games", true);
    if (!skipped.is_null()) outcome.result["skipped"] = skipped;
    return outcome;
  };
}

Job prepare_tune(const Config& config, const GamePtr& game) {
  const Config agent = config["agent"];
  const auto purpose =
      config["by"].choice<Purpose>({{"accuracy", Purpose::kAccuracy}, {"score", Purpose::kPlay}});
  const Json grid = grid_of(agent, game->spec(), purpose);
  if (grid.empty() && !agent.has("grid"))
    agent["name"].fail("this agent has no grid of constants to tune");
  // A puzzle's grid, or a clock's, has thousands of combinations.
  Tuner tuner = (game->spec().is_puzzle || is_on_clock(agent)) && purpose == Purpose::kPlay
                    ? tune_key_by_key
                    : tune_agent;
  if (const Config search = config["search"]; !search.is_null())
    tuner = search.choice<Tuner>({{"grid", tune_agent}, {"key_by_key", tune_key_by_key}});
  const Tuning tuning{seat_untuned(agent, game), purpose, grid, tuner, config["store"].boolean()};
  if (tuning.stores && !(tuning.player.networks.tower && detail::names_own_checkpoint(agent)))
    config["store"].fail("needs a model of your own in agent.checkpoint");
  return (purpose == Purpose::kPlay ? prepare_by_score : prepare_by_accuracy)(config, game, tuning);
}

const bool has_tune =
    add_command({.name = "tune",
                 .summary = "choose a search's constants on validation positions or games",
                 .prepare = prepare_tune,
                 .keeps_folder = true,
                 .foreign_sections = {"comparison", "trainer", "network"},
                 .uses_ranks = true});

}  // namespace
}  // namespace mctsnet::cli
