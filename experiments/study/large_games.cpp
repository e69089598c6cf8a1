// Othello, Hex and Go: a tower from Gumbel self-play, and an MCTSnet that a longer search teaches.

#include <span>

#include <fmt/format.h>

#include "experiments/study/plan.h"

namespace mctsnet::study {
namespace {

struct Board {
  std::string game;
  std::string title;
  int tower_steps = 0;
  std::string model;
};

/// The policy first and MCTSnet last, each tuned by play.
std::vector<Entry> add_board_agents(Plan& plan, const Scale& scale, const Board& board,
                                    const std::string& game) {
  const Words train{"train", "+experiment=large_board", game};
  const Words small = scale.small_training(
      {"data.validation=2", "data.teacher_simulations=2", "trainer.round.games=2",
       "trainer.ladder.simulations=[]", "trainer.teacher.simulations=2", "trainer.search.batch=4"});
  const std::string tower = plan.add(
      {.name = fmt::format("boards/{}/tower", board.game),
       .words = train + small +
                Words{scale.set("trainer.steps", board.tower_steps, 2), "trainer.tower_share=1"},
       .minutes = 26,
       .model = board.model + "-tower",
       .ships = true});
  const std::string search = plan.add(
      {.name = fmt::format("boards/{}/mctsnet", board.game),
       .words = train + small +
                Words{"init=" + tower, "trainer.tower_share=0", scale.set("trainer.steps", 400, 1),
                      scale.set("trainer.round.games", 32, 2), "trainer.round.steps=20",
                      "trainer.round.batch=16"},
       .minutes = 18,
       .model = board.model + "-mctsnet",
       .ships = true});
  const std::string budget = simulations(scale.pick(25, 2));
  std::vector<Entry> entries{{"policy", "policy", {checkpoint(tower)}},
                             {"puct", "puct", {checkpoint(tower), budget}},
                             {"gumbel", "gumbel", {checkpoint(tower), budget}},
                             {"mctsnet", "mctsnet", {checkpoint(search), budget}}};
  for (Entry& entry : std::span(entries).subspan(1)) {
    entry.tuner =
        plan.add(with_agent({.name = fmt::format("boards/{}/tuning/{}", board.game, entry.label),
                             .words = {"tune", game, "by=score", "search=key_by_key",
                                       scale.set("games", 200, 2), "batch=20"},
                             .minutes = entry.label == "puct" ? 8.0 : 3.0},
                            entry));
  }
  return entries;
}

void add_board(Plan& plan, const Scale& scale, const Board& board) {
  const std::string game = "game=" + board.game;
  const std::vector<Entry> entries = add_board_agents(plan, scale, board, game);
  const auto name = [&](const char* kind, const Entry& entry) {
    return fmt::format("boards/{}/{}/{}", board.game, kind, entry.label);
  };
  for (const Entry& entry : entries) {
    const Json row{{"agent", entry.label}};
    if (entry.label != "mctsnet") {
      plan.add(with_players(
          {.name = name("match", entry),
           .words = {"arena", game, scale.set("games", 400, 2)},
           .minutes = 1.5,
           .cells = {{"boards", {{"game", board.title}}, entry.label, "/result/score"}}},
          entries.back(), entry));
    }
    if (board.game == "othello") {
      plan.add(with_agent({.name = name("accuracy", entry),
                           .words = {"accuracy", game, scale.set("data.test", 4000, 4)},
                           .minutes = 0.5,
                           .cells = {{"othello", row, "accuracy", "/result/accuracy"},
                                     {"othello", row, "floor", "/result/random_floor"},
                                     {"othello", row, "lost", "/result/mean_value_lost"}}},
                          entry));
    }
    if (board.game == "go") {
      const Entry gnugo{"gnugo",
                        "gtp",
                        {"command='gnugo --mode gtp --level 1 --chinese-rules --capture-all-dead "
                         "--positional-superko'"}};
      plan.add(with_players({.name = name("gnugo", entry),
                             .words = {"arena", game, scale.set("games", 100, 2)},
                             .minutes = 3,
                             .cells = {{"gnugo", row, "score", "/result/score"}}},
                            entry, gnugo));
    }
  }
}

}  // namespace

void plan_large_games(Plan& plan, const Scale& scale) {
  add_board(plan, scale, {"othello", "Othello 8x8", 7000, "othello-8x8"});
  add_board(plan, scale, {"hex", "Hex 11x11", 3200, "hex-11x11"});
  add_board(plan, scale, {"go", "Go 9x9", 3500, "go-9x9-komi-7.5-superko"});
  plan.tables.insert(
      plan.tables.end(),
      {{"boards",
        "MCTSnet's score against each agent on the same tower, in 400 games at 25 simulations.",
        {{"policy", "Policy", 3}, {"puct", "PUCT", 3}, {"gumbel", "Gumbel", 3}}},
       {"othello",
        "4,000 Othello endgames: the share of moves that keep the exact result, at 25 simulations, "
        "with the constants that were tuned by play.",
        {{"accuracy", "Accuracy %", 2, 100},
         {"gain", "Less PUCT's", 2, 100, "accuracy", {{"agent", "puct"}}},
         {"lost", "Value lost", 4},
         {"floor", "A random move's %", 2, 100}}},
       {"gnugo",
        "Go 9x9 against GNU Go at level 1, in 100 games at 25 simulations.",
        {{"score", "Score", 3}}}});
}

}  // namespace mctsnet::study
