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
         .minutes = part == 1 ? 36.0 : 30.0,
         .model = is_last ? "sokoban-10x10-4-tower" : fmt::format("sokoban-tower-{}", part),
         .ships = is_last});
  }
  return tower;
}

}  // namespace

void plan_sokoban(Plan& plan, const Scale& scale) {
  const std::string tower = add_sokoban_tower(plan, scale);
  const std::string search =
      plan.add({.name = "sokoban/mctsnet",
                .words = sokoban_training(scale) + Words{"init=" + tower, "trainer.tower_share=0",
                                                         scale.set("trainer.steps", 2000, 2),
                                                         "trainer.checkpoint_every=500"},
                .minutes = 35,
                .model = "sokoban-10x10-4-mctsnet",
                .ships = true});

  const std::string budget = simulations(scale.pick(25, 2));
  const std::vector<Entry> entries{
      {"policy", "policy", {checkpoint(tower)}},
      {"uct", "uct", {budget, "leaves=rollout"}},
      {"uct_network", "uct", {checkpoint(tower), budget, "leaves=network"}},
      {"puct", "puct", {checkpoint(tower), budget}},
      {"mctsnet", "mctsnet", {checkpoint(search), budget}}};
  for (Entry entry : entries) {
    const bool is_dear = entry.label != "policy" && entry.label != "uct";
    // Every agent is offered each help that it can use.
    Words helps{"+agent.grid.repeat_penalty=[0.02,0.1,0.5,2.0]"};
    if (entry.agent == "uct" || entry.agent == "puct")
      helps.insert(helps.begin(), "+agent.grid.repeat_merit=[policy,value]");
    if (entry.agent != "policy") helps.emplace_back("+agent.grid.reuse_subtree=[false,true]");
    if (entry.label == "uct_network")
      helps.emplace_back("agent.grid.exploration=[0.01,0.03,0.1,0.3]");
    entry.tuner =
        plan.add(with_agent({.name = "sokoban/tuning/" + entry.label,
                             .words = Words{"tune", "game=sokoban", "by=score", "search=key_by_key",
                                            "batch=20", scale.set("games", 200, 2)} +
                                      levels(scale, "valid") + helps,
                             .minutes = is_dear ? 10.0 : 1.0},
                            entry));
    for (const std::string set : {"test", "medium"}) {
      plan.add(with_agent({.name = fmt::format("sokoban/{}/{}", set, entry.label),
                           .words = Words{"arena", "game=sokoban"} + levels(scale, set),
                           .minutes = is_dear ? 5 : 0.3,
                           .cells = {{"sokoban", {{"agent", entry.label}}, set, "/result/score"}}},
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
}

}  // namespace mctsnet::study
