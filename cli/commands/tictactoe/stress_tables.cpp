// Past the published study: what breaks each search.

#include <nlohmann/json.hpp>

#include "agents/stored_networks.h"
#include "cli/commands/tictactoe/tables.h"
#include "data/fidelity.h"
#include "eval/exploitability.h"

namespace mctsnet::tictactoe_study {
namespace {

/// One move alone keeps the value, and it does not end the game: a block, a fork, or its parry.
bool is_tactical(const Game& game, StateView state, const Solution& solution) {
  const std::vector<Action> best = solution.best_moves();
  return best.size() == 1 && !game.is_over(after(game, state, best.front()));
}

void add_strength(Laboratory& lab, const Player& player, Json& row) {
  const Exam& exam = lab.exam();
  const AgentFactory agent = lab.agent(player);
  const AccuracyResult answers = measure_accuracy(agent, exam, {.seed = lab.seed()}, lab.pool());
  Tally tactical;
  for (int index = 0; index < exam.size(); ++index) {
    if (is_tactical(*lab.game(), exam.positions[index], exam.solutions[index])) {
      tactical.add(answers.kept[index]);
    }
  }
  const std::array<Results, 2> results = lab.play(player, full_minimax(), 100);
  const Exploitability best_response = measure_exploitability(
      *lab.game(), agent, AgentRandomness::kFixedSeed, {.seed = lab.seed()}, lab.pool());
  row["accuracy"] = 100 * answers.accuracy.value;
  row["tactical_accuracy"] = 100 * tactical.rate();
  row["losses_in_200"] = results[0].losses + results[1].losses;
  row["seats_beatable"] = std::ranges::count_if(best_response.responses, &BestResponse::can_win);
}

Player with(Player player, const std::string& setting) {
  player.settings.push_back(setting);
  return player;
}

}  // namespace

Json stress_table(Laboratory& lab) {
  constexpr double kWeak = 0.03;
  Json rows = Json::array();
  for (const int simulations : {10, 50}) {
    const auto add = [&](const std::string& change, const Player& player) {
      Json row{{"simulations", simulations}, {"change", change}};
      add_strength(lab, player, row);
      rows.push_back(row);
    };
    const Player weak = puct(simulations, policy_net(kWeak), value_net(kWeak));
    add("none", puct(simulations));
    for (const double constant : {0.1, 10.0}) {
      add(fmt::format("c = {}", constant),
          with(puct(simulations), fmt::format("exploration={}", constant)));
    }
    add("uniform prior", with(puct(simulations), "prior=uniform"));
    add("weak policy", puct(simulations, policy_net(kWeak)));
    add("weak value", puct(simulations, policy_net(), value_net(kWeak)));
    add("uniform prior, weak value", with(weak, "prior=uniform"));
    add("both weak", weak);
    for (const double constant : {0.1, 10.0}) {
      add(fmt::format("both weak, c = {}", constant),
          with(weak, fmt::format("exploration={}", constant)));
    }
  }
  return rows;
}

Json degradation_table(Laboratory& lab) {
  constexpr int kSimulations = 25;
  const Examples transitions = lab.examples(world_model(), Split::kTrain);
  Json rows = Json::array();
  for (const bool is_small : {false, true}) {
    const Recipe nets = learned_search(is_small);
    const auto add = [&](const Player& player, const Json& seen, const Json& right) {
      Json row{{"tower", is_small ? "small" : "exact"},
               {"transitions_seen", seen},
               {"transitions_right", right},
               {"agent", player.name}};
      add_strength(lab, player, row);
      rows.push_back(row);
    };
    add({"policy", {}, {{"checkpoint", nets}}}, nullptr, nullptr);
    for (const double share : {1.0, 0.1, 0.03, 0.01, 0.003}) {
      const Recipe world = world_model(share);
      const int seen = lab.examples(world, Split::kTrain).size();
      const MatchRates rates =
          match_rates(*load_part(lab.model(world), lab.game()).world, transitions);
      for (const Player& player :
           {uct(kSimulations, "visits", nets, world), puct(kSimulations, nets, nets, world),
            learned(kSimulations, nets, world)}) {
        add(player, seen, 100 * rates.all.rate());
      }
    }
  }
  return rows;
}

}  // namespace mctsnet::tictactoe_study
