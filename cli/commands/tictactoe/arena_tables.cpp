// The published matches, each with MCTSnet's rows.

#include <nlohmann/json.hpp>

#include "cli/commands/tictactoe/tables.h"
#include "eval/exact_outcome.h"

namespace mctsnet::tictactoe_study {
namespace {

constexpr std::array kBudgets{10, 50, 200};
constexpr std::array kSeats{"first", "second"};

/// An agent at each budget, with the published figures of each seat: text, or null.
struct Entry {
  std::string name;
  std::function<Player(int)> at_budget;
  std::array<Json, 2> published;
};

Player learned_minimax(int depth, bool with_value_net) {
  Player player{"minimax", {fmt::format("depth={}", depth)}, {{"model", world_model()}}};
  if (with_value_net) {
    player.settings.insert(player.settings.end(), {"leaves=network", "value_reading=class"});
    player.models["checkpoint"] = value_net();
  }
  return player;
}

/// A row for each seat: the mean over `rounds` of the `counted` results at each budget.
void add_budget_rows(Laboratory& lab, const Entry& entry, const Player& opponent, int games,
                     int rounds, int Results::* counted, Json& rows) {
  std::array<Json, 2> by_seat;
  for (const int seat : {0, 1})
    by_seat.at(seat) = {{"agent", entry.name}, {"moves", kSeats.at(seat)}};
  for (const int simulations : kBudgets) {
    std::array<double, 2> total{};
    for (int round = 0; round < rounds; ++round) {
      const auto results = lab.play(entry.at_budget(simulations), opponent, games, round);
      for (const int seat : {0, 1}) total.at(seat) += results.at(seat).*counted;
    }
    for (const int seat : {0, 1}) {
      by_seat.at(seat)[fmt::format("at_{}", simulations)] = total.at(seat) / rounds;
    }
  }
  for (const int seat : {0, 1}) {
    by_seat.at(seat)["published"] = entry.published.at(seat);
    rows.push_back(by_seat.at(seat));
  }
}

Player exact_uct(int simulations) { return uct(simulations); }
Player partial_uct(int simulations) { return uct(simulations, "visits", value_net(0.3)); }
Player learned_at(int simulations) { return learned(simulations); }
Player small_learned(int simulations) { return learned(simulations, learned_search(true)); }
/// The control: the same weights without the search, at any budget.
Player unsearched(int /*simulations*/) { return small_learned(0); }

}  // namespace

Json depths_table(Laboratory& lab) {
  constexpr int kGames = 200;
  Json rows = Json::array();
  const auto add = [&](const std::string& name, const Player& player, bool is_exact,
                       const std::array<Json, 2>& published) {
    const Player deep = learned_minimax(9, false);
    const std::array<Results, 2> results = lab.play(player, deep, kGames);
    for (const int seat : {0, 1}) {
      const auto [wins, draws, losses] = results.at(seat);
      Json row{{"first", seat == 0 ? name : "depth 9"},
               {"second", seat == 0 ? "depth 9" : name},
               {"first_wins", seat == 0 ? wins : losses},
               {"second_wins", seat == 0 ? losses : wins},
               {"draws", draws},
               {"published", published.at(seat)},
               {"chance_first_wins", nullptr},
               {"chance_second_wins", nullptr}};
      if (is_exact) {
        const OutcomeChances chances =
            exact_outcome(*lab.game(), lab.agent(seat == 0 ? player : deep),
                          lab.agent(seat == 0 ? deep : player), {}, lab.pool());
        row["chance_first_wins"] = chances.first_wins;
        row["chance_second_wins"] = chances.second_wins;
      }
      rows.push_back(row);
    }
  };
  add("depth 5", learned_minimax(5, false), true, {"0 / 16 / 184", "146 / 0 / 54"});
  add("depth 5, value net", learned_minimax(5, true), true, {"0 / 0 / 200", "0 / 0 / 200"});
  add("MCTSnet, 25 simulations", learned(25), false, {});
  add("MCTSnet, small tower, 25", small_learned(25), false, {});
  add("MCTSnet, small tower, 0", small_learned(0), false, {});
  return rows;
}

Json losses_table(Laboratory& lab) {
  const auto by_rule = [](const char* rule) {
    return [rule](int budget) { return uct(budget, rule); };
  };
  Json rows = Json::array();
  for (const Entry& entry :
       std::vector<Entry>{{"UCT, by visits", exact_uct, {"0, 0, 0", "0, 1.0, 4.7"}},
                          {"UCT, by mean", by_rule("mean"), {nullptr, "1.0, 7.3, 5.7"}},
                          {"UCT, minimax of the top 3", by_rule("minimax"), {nullptr, "0, 0, 0"}},
                          {"UCT, 30% value net", partial_uct, {"8.0, 1.0, 0", "13.7, 4.3, 0"}},
                          {"PUCT", [](int budget) { return puct(budget); }, {"0, 0, 0", "0, 0, 0"}},
                          {"MCTSnet", learned_at, {}},
                          {"MCTSnet, small tower", small_learned, {}},
                          {"the same, with no simulation", unsearched, {}}}) {
    add_budget_rows(lab, entry, full_minimax(), 30, 3, &Results::losses, rows);
  }
  return rows;
}

Json sweep_table(Laboratory& lab) {
  Json rows = Json::array();
  for (const Entry& entry :
       std::vector<Entry>{{"UCT, losses to depth 9", exact_uct, {"0, 0, 0", "0, 3, 8"}},
                          {"UCT, 30% value net, losses", partial_uct, {"10, 1, 0", "24, 6, 0"}},
                          {"MCTSnet, losses", learned_at, {}},
                          {"MCTSnet, small tower, losses", small_learned, {}}}) {
    add_budget_rows(lab, entry, full_minimax(), 50, 1, &Results::losses, rows);
  }
  for (const Entry& entry : std::vector<Entry>{
           {"UCT, wins over random", exact_uct, {"49 or 50", "(its seat is not stated)"}},
           {"MCTSnet, wins over random", learned_at, {}}}) {
    add_budget_rows(lab, entry, {"random"}, 50, 1, &Results::wins, rows);
  }
  return rows;
}

Json visits_table(Laboratory& lab) {
  constexpr std::array kPublished{56, 20, 51, 24, 35, 20, 210, 19, 65};
  Json rows = Json::array();
  for (const RootMove& move : lab.first_move(uct(500)).root_moves) {
    rows.push_back({{"move", move.action},
                    {"visits", move.visits},
                    {"mean", move.value_for_mover.value_or(0)},
                    {"published_visits", kPublished.at(move.action)}});
  }
  return rows;
}

}  // namespace mctsnet::tictactoe_study
