#include "cli/command.h"
#include "eval/records.h"
#include "eval/table.h"
#include "experiments/settings.h"
#include "experiments/tuning.h"

namespace mctsnet::cli {
namespace {

constexpr std::size_t kTrialsShown = 10;

Outcome tune_outcome(const std::vector<Trial>& trials, int positions) {
  Json all = Json::array();
  Table table{.header = {"Settings", "Accuracy % [95%]"}};
  for (const Trial& trial : trials) {
    const Estimate accuracy = proportion(positions - trial.errors, positions);
    const Json settings = grid_settings(trial.agent);
    all.push_back({{"settings", settings}, {"accuracy", accuracy.value}});
    if (table.rows.size() < kTrialsShown) {
      table.rows.push_back({settings_text(settings), estimate_text(accuracy, 2, 100)});
    }
  }
  return {.result = {{"positions", positions},
                     {"best", all[0]["settings"]},
                     {"accuracy", all[0]["accuracy"]},
                     {"trials", all}},
          .text = fmt::format("The best {} of {} settings, on {} validation positions\n\n{}",
                              table.rows.size(), trials.size(), positions, table.markdown())};
}

Job prepare_tune(const Config& config, const GamePtr& game) {
  solvers_for(game);  // Refuses a game that has none.
  const DataSets data(game, read_data(config, game));
  const Config agent = config["agent"];
  const AgentRecipe recipe = read_agent(agent, game);
  if (!agent.has("grid")) agent["name"].fail("this agent has no grid of constants to tune");
  const Networks networks = load_networks(agent, recipe);
  Answering answering = read_answering(config, read_seed(config["seed"]));
  answering.title = "tuning";
  return [=](const Workplace& workplace) {
    const Exam validation = data.exam(Split::kValidation, workplace.pool).to_exam();
    return tune_outcome(tune_agent(agent, networks, game, validation, answering, workplace.pool),
                        validation.size());
  };
}

const bool has_tune = add_command({.name = "tune",
                                   .summary = "choose a search's constants on validation positions",
                                   .prepare = prepare_tune,
                                   .keeps_folder = true,
                                   .foreign_sections = {"comparison", "trainer", "network"},
                                   .uses_ranks = true});

}  // namespace
}  // namespace mctsnet::cli
