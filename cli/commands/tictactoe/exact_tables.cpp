// The tables that involve no match: counts, and the learned parts against the truth.

#include <set>

#include <nlohmann/json.hpp>

#include "agents/stored_networks.h"
#include "cli/commands/tictactoe/tables.h"
#include "data/fidelity.h"
#include "games/enumeration.h"
#include "games/perft.h"

namespace mctsnet::tictactoe_study {
namespace {

/// Adds each whole game that follows `state` to: first player's wins, second player's, draws.
void count_games(const Game& game, const State& state, std::array<int, 3>& games) {
  for (const Action action : game.legal_actions(state)) {
    State next = state;
    const float reward = game.play(next, action)[0];
    if (game.is_over(next)) {
      ++games.at(reward > 0 ? 0 : reward < 0 ? 1 : 2);
    } else {
      count_games(game, next, games);
    }
  }
}

Json search_rows(Laboratory& lab, const Player& base) {
  Json rows = Json::array();
  const auto add = [&](const char* search, const char* setting, int nodes, int cutoffs) {
    Player player = base;
    player.settings.emplace_back(setting);
    const Cost cost = lab.first_move(player).cost;
    rows.push_back({{"search", search},
                    {"nodes", cost.nodes},
                    {"published_nodes", nodes},
                    {"cutoffs", cost.cutoffs},
                    {"published_cutoffs", cutoffs}});
  };
  add("minimax", "alpha_beta=false", 294'777, 0);
  add("alpha-beta", "alpha_beta=true", 18'194, 13'640);
  add("alpha-beta, moves ordered by value", "order_moves=true", 3'829, 2'844);
  return rows;
}

}  // namespace

Json counts_table(Laboratory& lab) {
  const Game& game = *lab.game();
  const std::vector<Line> positions = enumerate_positions(game);
  std::set<std::uint64_t> canonical;
  int unfinished = 0;
  int transitions = 0;
  for (const Line& line : positions) {
    canonical.insert(canonical_key(game, line.state));
    unfinished += game.is_over(line.state) ? 0 : 1;
    transitions += game.legal_actions(line.state).size();
  }
  std::array<int, 3> games{};
  count_games(game, game.start(), games);

  Json rows = Json::array();
  const auto add = [&](const std::string& count, std::int64_t ours, int published) {
    rows.push_back({{"count", count}, {"ours", ours}, {"published", published}});
  };
  add("positions", std::ssize(positions), 5'478);
  add("positions up to symmetry", std::ssize(canonical), 765);
  add("positions that are not over", unfinished, 4'520);
  add("transitions", transitions, 16'167);
  add("games", games[0] + games[1] + games[2], 255'168);
  add("games that the first player wins", games[0], 131'184);
  add("games that the second player wins", games[1], 77'904);
  add("drawn games", games[2], 46'080);
  constexpr std::array kPerft{1, 9, 72, 504, 3'024, 15'120, 54'720, 148'176, 200'448, 127'872};
  const std::vector<std::int64_t> sequences = perft(game, game.start(), 9);
  for (int depth = 0; depth <= 9; ++depth) {
    add(fmt::format("perft {}", depth), sequences[depth], kPerft.at(depth));
  }
  return rows;
}

Json alpha_beta_table(Laboratory& lab) {
  return search_rows(lab, {"minimax", {"depth=9", "leaves=exact"}});
}

Json learned_alpha_beta_table(Laboratory& lab) {
  return search_rows(lab, {"minimax",
                           {"depth=9", "leaves=network", "value_reading=class"},
                           {{"checkpoint", value_net()}, {"model", world_model()}}});
}

Json models_table(Laboratory& lab) {
  Json rows = Json::array();
  const auto add = [&](const char* model, const char* measure, const Tally& tally,
                       double published) {
    rows.push_back({{"model", model},
                    {"measure", measure},
                    {"ours", 100 * tally.rate()},
                    {"published", published},
                    {"of", tally.count}});
  };
  const auto part = [&](const Recipe& recipe) { return load_part(lab.model(recipe), lab.game()); };
  const auto heads = [&](const Recipe& recipe, Split split) {
    return head_fidelity(*part(recipe).evaluator, lab.examples(recipe, split));
  };

  const MatchRates world =
      match_rates(*part(world_model()).world, lab.examples(world_model(), Split::kTrain));
  add("world model", "boards right, %", world.board, 100);
  add("world model", "rewards right, %", world.reward, 100);
  add("world model", "done flags right, %", world.done, 100);

  add("value net", "classes right, %", heads(value_net(), Split::kTrain).right_class, 100);
  States empty_board;
  empty_board.push_back(lab.game()->start());
  rows.push_back(
      {{"model", "value net"},
       {"measure", "class of the empty board"},
       {"ours",
        part(value_net()).evaluator->evaluate(empty_board, std::array{lab.seed()}).values[0][0]},
       {"published", 0.0},
       {"of", 1}});

  const char* partial = "value net, on 30%";
  const HeadFidelity unseen = heads(value_net(0.3), Split::kTest);
  add(partial, "seen, %", heads(value_net(0.3), Split::kTrain).right_class, 100);
  add(partial, "unseen, %", unseen.right_class, 79.9);
  add(partial, "unseen losses, %", unseen.by_class[0], 72.2);
  add(partial, "unseen draws, %", unseen.by_class[1], 72.0);
  add(partial, "unseen wins, %", unseen.by_class[2], 86.8);

  const HeadFidelity policy = heads(policy_net(), Split::kTrain);
  add("policy net", "favourite is a best move, %", policy.top_move, 99.8);
  add("policy net", "mass on the best moves, %", policy.mass_on_best, 92.0);
  return rows;
}

}  // namespace mctsnet::tictactoe_study
