#include "cli/command.h"
#include "eval/table.h"
#include "experiments/agents.h"
#include "experiments/settings.h"

namespace mctsnet::cli {
namespace {

void add_position(const Game& game, const Line& line, const Decision& decision, Outcome& outcome) {
  const std::string position = line_text(game, line.moves);
  const std::string move = game.action_text(line.state, decision.action);
  const std::optional<float> value = decision.value_for_mover;
  Json policy = Json::object();
  Table table{.header = {"Move", "Policy"}};
  for (const Action action : game.legal_actions(line.state)) {
    const std::string text = game.action_text(line.state, action);
    policy[text] = decision.policy[action];
    table.rows.push_back({text, fmt::format("{:.3f}", decision.policy[action])});
  }
  outcome.result["positions"].push_back({{"position", position},
                                         {"move", move},
                                         {"value", value ? Json(*value) : Json()},
                                         {"policy", policy}});
  outcome.text += fmt::format("{}Position {}\n{}Plays {}{}\n{}", outcome.text.empty() ? "" : "\n",
                              position.empty() ? "(start)" : position, game.draw(line.state), move,
                              value ? fmt::format(", value {:+.3f} for the mover", *value) : "",
                              table.markdown());
}

Job prepare(const Config& config, const GamePtr& game) {
  const std::vector<PositionRecord> records = read_given_positions(config, *game);
  const States positions = playable_states(*game, records);
  const AgentFactory agent = load_agent(config["agent"], game);
  const Answering answering = read_answering(config, read_seed(config["seed"]));
  return [=](const Workplace& workplace) {
    const std::vector<Decision> decisions = decide_all(agent, positions, answering, workplace.pool);
    Outcome outcome;
    for (std::size_t index = 0; index < records.size(); ++index) {
      add_position(*game, records[index].line, decisions[index], outcome);
    }
    return outcome;
  };
}

const bool registered = add_command({.name = "analyze",
                                     .summary = "an agent's move, value and policy in positions",
                                     .prepare = prepare});

}  // namespace
}  // namespace mctsnet::cli
