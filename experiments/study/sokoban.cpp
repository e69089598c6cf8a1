// Sokoban: levels solved in 120 steps.

#include <fmt/format.h>

#include "experiments/study/plan.h"

namespace mctsnet::study {
namespace {

constexpr int kTowerPieces = 4;

/// A set of Boxoban's levels or, without outside data, generated ones.
Words levels(const Scale& scale, const std::string& set) {
  if (scale.has_outside_data && !scale.is_quick)
    return {"positions=outside/sokoban/boxoban/" + set};
  if (set == "valid") return {};
  return {scale.set("games", 1000, 2), fmt::format("seed={}", set == "test" ? 1 : 2)};
}

Words sokoban_training(const Scale& scale) {
  Words words{"train", "+experiment=sokoban"};
  if (scale.has_outside_data && !scale.is_quick)
    words.emplace_back("positions=outside/sokoban/boxoban/train");
  return words +
         scale.small_training({"data.train=100", "data.validation=4", "trainer.search.batch=4"});
}

/// In pieces at a constant learning rate, of which the last lets it fall. Returns that one.
std::string add_sokoban_tower(Plan& plan, const Scale& scale) {
  std::string tower;
  for (int part = 1; part <= kTowerPieces; ++part) {
    const bool is_last = part == kTowerPieces;
    Words words = sokoban_training(scale) +
                  Words{"agent=policy", fmt::format("seed={}", part), "trainer.dagger.every=2000"};
    if (!tower.empty()) words.push_back("init=" + tower);
    if (!is_last) words.emplace_back("trainer.tower.learning_rate.end=0.006");
    tower = plan.add(
        {.name = fmt::format("sokoban/tower-{}", part),
         .words = words,
         .minutes = 38,
         .model = is_last ? "sokoban-10x10-4-tower" : fmt::format("sokoban-tower-{}", part),
         .ships = is_last});
  }
  return tower;
}

/// First how it leaves loops, without which no other constant shows its worth, and then the rest.
/// Every agent is offered each help that it can use. Returns the last piece.
std::string add_sokoban_tuning(Plan& plan, const Scale& scale, Entry entry) {
  const bool is_classic = entry.agent == "uct" || entry.agent == "puct";
  const bool is_headline = entry.label == "puct" || entry.label == "mctsnet";
  const auto add = [&](const std::string& suffix, const char* search, const std::string& grid,
                       double minutes) {
    Words words = Words{"tune", "game=sokoban", "by=score",
                        search, "batch=20",     scale.set("games", is_headline ? 300 : 200, 2)} +
                  levels(scale, "valid");
    if (entry.agent != "policy") words.emplace_back("~agent.grid");
    entry.tuner = plan.add(with_agent({.name = "sokoban/tuning/" + entry.label + suffix,
                                       .words = words + Words{"+agent.grid={" + grid + '}'},
                                       .minutes = is_headline ? minutes : minutes / 3},
                                      entry));
  };
  std::string grid = "repeat_penalty:[0.02,0.2,2.0,20.0]";
  if (is_classic) grid += ",repeat_merit:[policy,value]";
  add("-repeats", "search=grid", grid, 6);
  if (entry.agent == "policy") return entry.tuner;

  // What the first piece has set is not tried again, and so stays among the best settings.
  grid += ",reuse_subtree:[false,true]";
  if (entry.agent == "puct") grid += ",scale_values:[false,true]";
  if (is_classic)
    grid += ",exploration:[0.01,0.03,0.1,0.25,1.0,3.0,10.0],move_rule:[visits,mean,lower_bound]";
  if (entry.agent == "puct")
    grid += ",first_play:[parent,zero],first_play_offset:[-0.3,-0.1,-0.02,0.0,0.05]";
  if (entry.agent == "mctsnet") grid += ",simulation_temperature:[0.0,0.5,1.0]";
  add("", "search=key_by_key", grid, 10);
  return entry.tuner;
}

/// With few of the teacher's positions, so that those which the search itself reaches count.
Words sokoban_search_training(const Scale& scale, const std::string& init, int steps) {
  return sokoban_training(scale) + Words{"init=" + init,
                                         "trainer.tower_share=0",
                                         scale.set("trainer.steps", steps, 2),
                                         scale.set("data.train", 300'000, 100),
                                         "trainer.checkpoint_every=400",
                                         "trainer.dagger.every=400",
                                         "trainer.dagger.positions=25000"};
}

/// Most levels are lost by a push into a dead end. These are ways to see one sooner, and they are
/// measured on validation levels, since the test's had been played when they were chosen.
void add_sokoban_remedies(Plan& plan, const Scale& scale, const std::string& search,
                          const std::string& long_tower) {
  const auto measure = [&](const std::string& name, const char* change, const std::string& model) {
    const Entry entry{"mctsnet",
                      "mctsnet",
                      {checkpoint(model), simulations(scale.pick(25, 2))},
                      "sokoban/tuning/mctsnet"};
    const Words games = scale.is_quick || !scale.has_outside_data
                            ? Words{scale.set("games", 1000, 2), "seed=3"}
                            : levels(scale, "valid");
    plan.add(with_agent(
        {.name = fmt::format("remedies/{}/solved", name),
         .words = Words{"arena", "game=sokoban"} + games,
         .minutes = 3,
         .cells = {{"sokoban_remedies", {{"change", change}}, "solved", "/result/score"}}},
        entry));
  };
  const auto train = [&](const std::string& name, const char* change, const Words& words) {
    measure(
        name, change,
        plan.add({.name = fmt::format("remedies/{}/model", name), .words = words, .minutes = 20}));
  };
  const Words further = sokoban_search_training(scale, search, 400) + Words{"seed=6"};
  measure("none", "none", search);
  train(
      "regret", "400 more steps, with four times the regret loss",
      further + Words{"trainer.loss.regret_weight=40", "trainer.search.learning_rate.start=0.003"});
  train("end-to-end", "400 more steps, which train the tower too",
        further + Words{"trainer.search.frozen=[]", scale.set("data.train", 1'800'000, 100),
                        "trainer.search.learning_rate.start=0.0005"});
  train("long-tower", "800 steps on the longer-trained tower",
        sokoban_search_training(scale, long_tower, 800));
  plan.tables.push_back(
      {"sokoban_remedies",
       "Changes to MCTSnet's training, on 1,000 validation levels at 25 simulations.",
       {{"solved", "Solved %", 1, 100},
        {"gain", "Less the default's", 1, 100, "solved", {{"change", "none"}}}}});
}

}  // namespace

void plan_sokoban(Plan& plan, const Scale& scale) {
  const std::string tower = add_sokoban_tower(plan, scale);
  const std::string search = plan.add({.name = "sokoban/mctsnet",
                                       .words = sokoban_search_training(scale, tower, 2000),
                                       .minutes = 54,
                                       .model = "sokoban-10x10-4-mctsnet",
                                       .ships = true});
  // About the same time again for the baseline, with more new labels than the search gets.
  const std::string long_tower =
      plan.add({.name = "sokoban/long-tower",
                .words = sokoban_training(scale) +
                         Words{"agent=policy", "seed=5", "trainer.dagger.every=2000",
                               "init=" + tower, scale.set("trainer.steps", 16'000, 4),
                               "trainer.tower.learning_rate.start=0.003"},
                .minutes = 40,
                .model = "sokoban-long-tower"});

  const std::string budget = simulations(scale.pick(25, 2));
  const std::vector<Entry> entries{
      {"policy", "policy", {checkpoint(tower)}},
      {"uct", "uct", {budget, "leaves=rollout"}},
      {"uct_network", "uct", {checkpoint(tower), budget, "leaves=network"}},
      {"puct", "puct", {checkpoint(tower), budget}},
      {"puct_long", "puct", {checkpoint(long_tower), budget}, "sokoban/tuning/puct"},
      {"mctsnet", "mctsnet", {checkpoint(search), budget}}};
  for (Entry entry : entries) {
    if (entry.tuner.empty()) entry.tuner = add_sokoban_tuning(plan, scale, entry);
    const Json row{{"agent", entry.label}};
    for (const std::string set : {"test", "medium"}) {
      plan.add(with_agent({.name = fmt::format("sokoban/{}/{}", set, entry.label),
                           .words = Words{"arena", "game=sokoban"} + levels(scale, set),
                           .minutes = entry.label == "policy" || entry.label == "uct" ? 0.3 : 5,
                           .cells = {{"sokoban", row, set, "/result/score"}}},
                          entry));
    }
  }
  const Json puct{{"agent", "puct"}};
  plan.tables.push_back(
      {"sokoban",
       scale.has_outside_data && !scale.is_quick
           ? "Boxoban's levels (Guez et al. 2018) solved in 120 steps, at 25 simulations."
           : "Generated levels solved in 120 steps. Both sets are of one kind: only Boxoban has "
             "medium ones.",
       {{"test", "Test %", 1, 100},
        {"test_gain", "Less PUCT's", 1, 100, "test", puct},
        {"medium", "Medium %", 1, 100},
        {"medium_gain", "Less PUCT's", 1, 100, "medium", puct}}});
  add_sokoban_remedies(plan, scale, search, long_tower);
}

}  // namespace mctsnet::study
