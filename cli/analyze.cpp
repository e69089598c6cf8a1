#include <fmt/ranges.h>

#include "cli/command.h"
#include "eval/table.h"
#include "experiments/inspection.h"
#include "experiments/settings.h"

namespace mctsnet::cli {
namespace {

Json value_json(const std::optional<float>& value) { return value ? Json(*value) : Json(); }

Json decision_json(const Game& game, const Line& line, const Decision& decision) {
  Json json{{"position", line_text(game, line)},
            {"move", game.action_text(line.state, decision.action)},
            {"value", value_json(decision.value_for_mover)}};
  for (const Action action : game.legal_actions(line.state)) {
    json["policy"][game.action_text(line.state, action)] = decision.policy[action];
  }
  for (const RootMove& move : decision.root) {
    json["root"][game.action_text(line.state, move.action)] = {
        {"visits", move.visits}, {"value", value_json(move.value_for_mover)}};
  }
  if (decision.cost.nodes > 0) {
    json["nodes"] = decision.cost.nodes;
    json["cutoffs"] = decision.cost.cutoffs;
  }
  return json;
}

Table moves_table(const Game& game, const Line& line, const Decision& decision) {
  const bool has_visits = decision.cost.simulations > 0 && !decision.root.empty();
  Table table{.header = {"Move", "Policy"}};
  if (has_visits) table.header.emplace_back("Visits");
  if (!decision.root.empty()) table.header.emplace_back(has_visits ? "Mean" : "Value");
  for (const Action action : game.legal_actions(line.state)) {
    std::vector cells{game.action_text(line.state, action),
                      fmt::format("{:.3f}", decision.policy[action])};
    if (!decision.root.empty()) {
      const RootMove& move = decision.root.at(table.rows.size());
      if (has_visits) cells.push_back(std::to_string(move.visits));
      cells.push_back(move.value_for_mover ? fmt::format("{:+.3f}", *move.value_for_mover) : "");
    }
    table.rows.push_back(cells);
  }
  return table;
}

std::string decision_text(const Game& game, const PositionRecord& record,
                          const Decision& decision) {
  const Line& line = record.line;
  std::string text = fmt::format(
      "Position {}\n{}Plays {}",
      line.origin.empty() && !line.moves.empty() ? line_text(game, line) : record.source,
      game.draw(line.state), game.action_text(line.state, decision.action));
  if (decision.value_for_mover) {
    text += fmt::format(", value {:+.3f} for the mover", *decision.value_for_mover);
  }
  if (decision.cost.nodes > 0) {
    text +=
        fmt::format(", after {} nodes and {} cutoffs", decision.cost.nodes, decision.cost.cutoffs);
  }
  return text + '\n' + moves_table(game, line, decision).markdown();
}

void add_layers(const std::vector<TracedLayer>& layers, Json& position, std::string& text) {
  for (const auto& [name, activations] : layers) {
    position["layers"].push_back({{"name", name}, {"activations", activations}});
    text += fmt::format("{} ({}): {:.2f}\n", name, activations.size(), fmt::join(activations, " "));
  }
}

Job prepare_analyze(const Config& config, const GamePtr& game) {
  const std::vector<PositionRecord> records = read_given_positions(config, *game);
  const States positions = playable_states(*game, records);
  const AgentRecipe recipe = read_agent(config["agent"], game);
  check_can_play(config["agent"], recipe, *game, {.records = records});
  const Networks networks = load_networks(config["agent"], recipe);
  const bool traces = config["trace"].boolean();
  if (traces && !networks.tower) config["trace"].fail("this agent, as configured, has no network");
  const Answering answering = read_answering(config, read_seed(config["seed"]));
  return [=](const Workplace& workplace) {
    const std::vector<Decision> decisions =
        decide_all(recipe.build(networks), positions, answering, workplace.pool);
    Outcome outcome;
    for (std::size_t index = 0; index < records.size(); ++index) {
      const Line& line = records[index].line;
      Json position = decision_json(*game, line, decisions[index]);
      outcome.text +=
          (index == 0 ? "" : "\n") + decision_text(*game, records[index], decisions[index]);
      if (traces) add_layers(trace_layers(networks, *game, line.state), position, outcome.text);
      outcome.result["positions"].push_back(position);
    }
    return outcome;
  };
}

const bool has_analyze = add_command({.name = "analyze",
                                      .summary = "an agent's move, value and policy in positions",
                                      .prepare = prepare_analyze});

}  // namespace
}  // namespace mctsnet::cli
