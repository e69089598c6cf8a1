#include "cli/command.h"
#include "eval/table.h"
#include "experiments/data.h"
#include "experiments/settings.h"
#include "experiments/tuning.h"

namespace mctsnet::cli {
namespace {

constexpr std::size_t kTrialsShown = 10;

using Tuner = std::vector<Trial> (*)(const Config&, const Judge&);

/// `merit` is "accuracy" or "score", over `count` `units`.
Outcome tune_outcome(const std::vector<Trial>& trials, const std::string& merit, int count,
                     const std::string& units) {
  const bool is_accuracy = merit == "accuracy";
  Json all = Json::array();
  Table table{.header = {"Settings", is_accuracy ? "Accuracy % [95%]" : "Score [95%]"}};
  for (const Trial& trial : trials) {
    const Json settings = grid_settings(trial.agent);
    all.push_back({{"settings", settings}, {merit, trial.merit.value}});
    if (table.rows.size() < kTrialsShown) {
      table.rows.push_back({settings_text(settings), is_accuracy
                                                         ? estimate_text(trial.merit, 2, 100)
                                                         : estimate_text(trial.merit, 3)});
    }
  }
  return {.result = {{units, count},
                     {"best", all[0]["settings"]},
                     {merit, all[0][merit]},
                     {"trials", all}},
          .text = fmt::format("The best {} of {} settings, on {} validation {}\n\n{}",
                              table.rows.size(), trials.size(), count, units, table.markdown())};
}

Job prepare_by_accuracy(const Config& config, const GamePtr& game, const Networks& networks,
                        Tuner tuner) {
  if (!game->spec().has_solver)
    config["by"].fail("there is no solver to judge moves by; tune by=score");
  for (const char* key : {"positions", "games", "opening_plies"})
    pass_over(config[key], "is only for by=score");
  const DataSets data(game, read_data(config, game));
  DecisionSettings deciding = read_decision_settings(config, read_seed(config["seed"]));
  deciding.title = "tuning";
  return [=](const Workplace& workplace) {
    const Exam validation = data.exam(Split::kValidation, workplace.pool).to_exam();
    return tune_outcome(tuner(config["agent"], judge_by_accuracy(networks, game, validation,
                                                                 deciding, workplace.pool)),
                        "accuracy", validation.size(), "positions");
  };
}

Job prepare_by_score(const Config& config, const GamePtr& game, const Networks& networks,
                     Tuner tuner) {
  pass_over(config["data"], "is only for by=accuracy");
  // Other openings, levels and luck than those of an arena with the same seed.
  ArenaSettings arena =
      read_arena(config, game->spec(), derive_seed(read_seed(config["seed"]), "tuning"));
  arena.title = "tuning";
  std::vector<PositionRecord> records = read_openings(config["positions"], *game);
  if (!config["games"].is_null())
    records.resize(std::min<std::size_t>(records.size(), arena.games / game->spec().players));
  for (const PositionRecord& record : records) arena.openings.push_back(record.line);
  const Config agent = config["agent"];
  check_can_play(agent, read_agent(agent, game), *game,
                 {.records = records, .first_ply = arena.opening_plies});
  const int games =
      records.empty() ? arena.games : game->spec().players * static_cast<int>(records.size());
  return [=](const Workplace& workplace) {
    return tune_outcome(tuner(agent, judge_by_score(agent, networks, game, arena, workplace.pool)),
                        "score", games, "games");
  };
}

Job prepare_tune(const Config& config, const GamePtr& game) {
  const Config agent = config["agent"];
  const AgentRecipe recipe = read_agent(agent, game);
  if (!agent.has("grid")) agent["name"].fail("this agent has no grid of constants to tune");
  const auto tuner =
      config["search"].choice<Tuner>({{"grid", tune_agent}, {"key_by_key", tune_key_by_key}});
  const bool by_score = config["by"].one_of({"accuracy", "score"}) == "score";
  return (by_score ? prepare_by_score : prepare_by_accuracy)(config, game,
                                                             load_networks(agent, recipe), tuner);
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
