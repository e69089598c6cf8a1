// Learning without a solver, each method from its own games.

#include <fmt/format.h>

#include "experiments/study/plan.h"

namespace mctsnet::study {
namespace {

std::string add_self_play_run(Plan& plan, const Scale& scale, const std::string& name,
                              const Words& words, double minutes, std::vector<Cell> cells) {
  Words small = scale.small_training(
      {"data.validation=2", "trainer.round.games=2", "trainer.ladder.simulations=[]"});
  return plan.add({.name = "selfplay/" + name,
                   .words = Words{"train"} + words + small,
                   .minutes = minutes,
                   .cells = std::move(cells)});
}

void add_connect4_self_play(Plan& plan, const Scale& scale) {
  const auto add_row = [&](const char* method, const Entry& entry, int rollouts,
                           const std::string& run) {
    const Json row{{"method", method},
                   {"agent", entry.label},
                   {"opponent", fmt::format("UCT at {}", rollouts)}};
    std::ranges::find(plan.pieces, run, &Piece::name)
        ->cells.push_back({"selfplay", row, "minutes", "/cpu_seconds"});
    plan.add(with_players({.name = fmt::format("{}-plays-{}", run, entry.label),
                           .words = {"arena", scale.set("games", 1000, 2)},
                           .minutes = 0.5,
                           .cells = {{"selfplay", row, "score", "/result/score"}}},
                          entry.with({checkpoint(run)}), {"uct", "uct", {simulations(rollouts)}}));
  };
  const std::string alphazero =
      add_self_play_run(plan, scale, "connect4-puct", {"+experiment=connect4_selfplay"}, 10, {});
  add_row("AlphaZero", {"puct", "puct"}, 1000, alphazero);
  // Its search leaves the tower as Gumbel AlphaZero made it.
  const std::string both =
      add_self_play_run(plan, scale, "connect4-mctsnet",
                        {"+experiment=connect4_selfplay_mctsnet", "agent/backup=gru",
                         "agent.embedding.with_tally=false"},
                        16, {});
  for (const std::string agent : {"policy", "gumbel", "mctsnet"})
    add_row("Gumbel, then MCTSnet", {agent, agent}, 1000, both);
  const std::string ppo =
      add_self_play_run(plan, scale, "connect4-ppo", {"+experiment=connect4_ppo"}, 5, {});
  add_row("PPO", {"policy", "policy"}, 100, ppo);
}

void add_ppo_against_gumbel(Plan& plan, const Scale& scale, const std::string& game, int ppo_steps,
                            int gumbel_steps) {
  const Json row{{"game", game}};
  const auto add_run = [&](const std::string& method, int steps) {
    const std::string run = add_self_play_run(
        plan, scale, fmt::format("{}-{}", game, method),
        {"+experiment=small_" + method, "game=" + game, fmt::format("trainer.steps={}", steps)}, 16,
        {{"ppo", row, method + "_minutes", "/cpu_seconds"}});
    return Entry{method, "policy", {checkpoint(run)}};
  };
  const auto add_match = [&](const Entry& a, const Entry& b) {
    const std::string column = fmt::format("{}_{}", a.label, b.label);
    plan.add(with_players(
        {.name = fmt::format("selfplay/{}-{}", game, column),
         .words = {"arena", "game=" + game, scale.set("games", 1000, 2), "opening_plies=4"},
         .minutes = 0.1,
         .cells = {{"ppo", row, column, "/result/score"}}},
        a, b));
  };
  const Entry ppo = add_run("ppo", ppo_steps);
  const Entry gumbel = add_run("gumbel", gumbel_steps);
  add_match(ppo, {"random", "random"});
  add_match(gumbel, {"random", "random"});
  add_match(ppo, gumbel);
}

}  // namespace

void plan_self_play(Plan& plan, const Scale& scale) {
  add_connect4_self_play(plan, scale);
  add_ppo_against_gumbel(plan, scale, "othello", 14'000, 9000);
  add_ppo_against_gumbel(plan, scale, "hex", 7500, 4000);
  add_ppo_against_gumbel(plan, scale, "go", 9500, 4000);
  constexpr double kMinute = 1.0 / 60;
  plan.tables.insert(
      plan.tables.end(),
      {{"selfplay",
        "Connect Four without a solver, in 1,000 games. Searches make 25 simulations, with "
        "constants that are not tuned for these towers.",
        {{"minutes", "CPU minutes", 0, kMinute}, {"score", "Score", 3}}},
       {"ppo",
        "PPO's raw policy and Gumbel AlphaZero's, neither tuned for these games, in 1,000 games a "
        "pair.",
        {{"ppo_minutes", "PPO, CPU min", 0, kMinute},
         {"gumbel_minutes", "Gumbel, CPU min", 0, kMinute},
         {"ppo_random", "PPO against random", 3},
         {"gumbel_random", "Gumbel against random", 3},
         {"ppo_gumbel", "PPO against Gumbel", 2}}}});
}

}  // namespace mctsnet::study
