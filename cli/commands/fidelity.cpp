#include "data/fidelity.h"

#include <spdlog/spdlog.h>

#include "agents/stored_networks.h"
#include "core/run_folder.h"
#include "data/keys.h"
#include "jobs/command.h"
#include "report/table.h"

namespace mctsnet::cli {
namespace {

using Rates = std::vector<std::pair<std::string, Tally>>;

Rates rates_of(const LearnedPart& part, const Examples& examples) {
  if (part.world) {
    const MatchRates rates = match_rates(*part.world, examples);
    return {
        {"board", rates.board}, {"reward", rates.reward},  {"nonzero_reward", rates.paid_reward},
        {"done", rates.done},   {"next_turn", rates.turn}, {"whole_transition", rates.all}};
  }
  const HeadFidelity heads = head_fidelity(*part.evaluator, examples);
  Rates rates;
  if (part.heads.policy)
    rates = {{"top_move", heads.top_move}, {"mass_on_best", heads.mass_on_best}};
  if (part.heads.value && examples.game().spec().win_draw_loss) {
    rates.insert(rates.end(), {{"value_class", heads.right_class},
                               {"value_of_losses", heads.by_class[0]},
                               {"value_of_draws", heads.by_class[1]},
                               {"value_of_wins", heads.by_class[2]}});
  } else if (part.heads.value) {
    rates.emplace_back("value_error", heads.absolute_error);
  }
  return rates;
}

/// Only the data that a model was trained with tell what it has seen.
DataSettings data_of(const std::filesystem::path& model, const Config& config,
                     const GamePtr& game) {
  const std::filesystem::path run = model.parent_path();
  const bool is_named = config.has("data") && config["data"].has("name");
  if (!std::filesystem::exists(run / RunFolder::kRecordFile)) {
    if (is_named) return read_data(config, game);
    config["checkpoint"].fail("lies in no run folder, so name the data that it was trained with");
  }
  const Config trained = read_run_record(run).config;
  if (!is_named) return read_training_data(trained, game, false);
  if (config["data"].to_json() != trained["data"].to_json()) {
    spdlog::warn("these are not the data of training, so 'seen' and 'unseen' may be neither");
  }
  return read_data(config, game);
}

Job prepare_fidelity(const Config& config, const GamePtr& game) {
  const std::filesystem::path file = model_file(config["checkpoint"].path());
  const LearnedPart part = load_part(file, game);
  if (!part.world) solvers_for(game);  // Refuses a game that has none.
  DataSettings settings = data_of(file, config, game);
  settings.transitions = part.world != nullptr;
  const DataSets data(game, settings);
  return [=](const Workplace& workplace) {
    const Rates seen = rates_of(part, data.get(Split::kTrain, workplace.pool));
    const Rates unseen = rates_of(part, data.get(Split::kTest, workplace.pool));
    Outcome outcome;
    Table table{.header = {"Measure", "Seen", "Of", "Unseen", "Of"}};
    for (std::size_t row = 0; row < seen.size(); ++row) {
      const std::string& name = seen[row].first;
      table.rows.push_back({name});
      for (const auto& [side, tally] :
           {std::pair("seen", seen[row].second), std::pair("unseen", unseen[row].second)}) {
        outcome.result[side][name] = {{"rate", tally.count > 0 ? Json(tally.rate()) : Json()},
                                      {"count", tally.count}};
        table.rows.back().push_back(tally.count > 0 ? fmt::format("{:.4f}", tally.rate()) : "");
        table.rows.back().push_back(std::to_string(tally.count));
      }
    }
    outcome.text = table.markdown();
    return outcome;
  };
}

const bool has_fidelity =
    add_command({.name = "fidelity",
                 .summary = "how closely a world model, value net or policy net matches the truth",
                 .prepare = prepare_fidelity,
                 .foreign_sections = {"comparison", "trainer", "network", "data"}});

}  // namespace
}  // namespace mctsnet::cli
