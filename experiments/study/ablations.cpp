// One change at a time to the default MCTSnet, on the Connect Four towers of three seeds.

#include <fmt/format.h>

#include "experiments/study/plan.h"

namespace mctsnet::study {
namespace {

constexpr const char* kBackupPart = "backup, no tally";

struct Variant {
  std::string name;
  std::string part;
  std::string change;
  Words training;
  /// What has to be said again in play.
  Words settings;
  /// Of a run, against the default's.
  double cost = 1;
  std::string agent = "mctsnet";
};

std::vector<Variant> variants(const Scale& scale) {
  // With a tally, a backup that does nothing would still search.
  const auto backup = [](const std::string& option, const std::string& title) {
    return Variant{
        option, kBackupPart, title, {"agent/backup=" + option, "agent.embedding.with_tally=false"}};
  };
  const auto policy = [](const std::string& option) {
    return Variant{option, "simulation policy", option, {"agent/simulation_policy=" + option}};
  };
  const auto estimator = [](const std::string& name, const std::string& change,
                            const Words& words) {
    return Variant{name, "estimator", change, words};
  };
  const auto budget = [](int count) {
    return Variant{fmt::format("m-{}", count),
                   "training",
                   fmt::format("M = {}", count),
                   {fmt::format("trainer.search.simulations={}", count)},
                   {},
                   count * count / 625.0};
  };
  return {{"default", "default", "none"},
          backup("sibling_gru", "GRU with siblings"),
          backup("gru", "GRU"),
          backup("gated", "gated"),
          backup("mlp", "MLP"),
          policy("uniform"),
          policy("prior"),
          policy("modulated"),
          policy("guided"),
          {"untaught",
           "simulation policy",
           "learned, not trained",
           {"trainer.search.frozen=[tower,simulation_policy]"}},
          estimator("gamma-0", "γ = 0", {"trainer.estimator.gamma=0"}),
          estimator("gamma-1", "γ = 1", {"trainer.estimator.gamma=1"}),
          estimator("no-baseline", "no baseline", {"trainer.estimator.baseline=none"}),
          estimator("leave-one-out", "leave-one-out",
                    {"trainer.estimator.baseline=leave_one_out",
                     scale.set("trainer.search.batch", 32, 2)}),
          {"root", "readout", "root only", {"agent/readout=root", "agent.readout.from_prior=true"}},
          {"no-value",
           "training",
           "no value head, no tally",
           {"trainer.loss.value_weight=0", "agent.embedding.with_value=false",
            "agent.embedding.with_tally=false"}},
          {"no-pretraining",
           "training",
           "no pretraining",
           {"init=null", "trainer.search.frozen=[]"},
           {},
           1.7},
          {"all-labels", "training", "teacher's labels too", {"trainer.search.exact_only=false"}},
          budget(5),
          budget(50),
          {"sham", "model", "sham", {"agent.model=sham"}, {"model=sham"}},
          {"published",
           "all parts",
           "as Guez et al.",
           {"agent=mctsnet_gated"},
           {},
           1,
           "mctsnet_gated"}};
}

class AblationPlanner {
 public:
  AblationPlanner(Plan& plan, const Scale& scale, int seed)
      : plan_(plan), scale_(scale), seed_(seed) {}

  void add_all() {
    for (const Variant& variant : variants(scale_)) {
      const std::string model = add_training(variant);
      add_measures(variant, model);
      if (variant.part == kBackupPart || variant.part == "default") add_probe(variant, model);
      if (variant.part == "default") add_variances(model);
    }
  }

 private:
  std::string name(const std::string& rest) const {
    return fmt::format("ablations/seed-{}/{}", seed_, rest);
  }
  Words command(const std::string& name) const { return {name, fmt::format("seed={}", seed_)}; }
  Words search_training(const std::string& init) const {
    return command("train") + ConnectFour::training(scale_) +
           Words{"init=" + init, "trainer.tower_share=0"};
  }

  std::string add_training(const Variant& variant) {
    std::string tower = ConnectFour::tower(seed_);
    if (variant.name == "no-value") {
      tower = plan_.add({.name = name("no-value/tower"),
                         .words = command("train") + ConnectFour::tower_training(scale_) +
                                  Words{"trainer.loss.value_weight=0"},
                         .minutes = 6});
    }
    return plan_.add({.name = name(variant.name + "/model"),
                      .words = search_training(tower) +
                               Words{scale_.set("trainer.steps", 400, 1),
                                     scale_.set("data.validation", 1000, 8)} +
                               variant.training,
                      .minutes = 3 * variant.cost});
  }

  void add_measures(const Variant& variant, const std::string& model) {
    Entry entry{"mctsnet", variant.agent, Words{checkpoint(model)} + variant.settings};
    const std::string tuner = "ablations/tuning/" + variant.name;
    if (seed_ == 0) {
      plan_.add(with_agent({.name = tuner,
                            .words = {"tune", scale_.set("data.validation", 10'000, 8)},
                            .minutes = 0.6},
                           entry));
    }
    entry.tuner = tuner;
    const Json row{{"part", variant.part}, {"change", variant.change}};
    plan_.add(with_agent({.name = name(variant.name + "/accuracy"),
                          .words = command("accuracy") + ConnectFour::exams(scale_),
                          .minutes = 0.2,
                          .cells = {{"ablations", row, "accuracy", "/result/accuracy"}}},
                         entry));
    plan_.add(with_players({.name = name(variant.name + "/arena"),
                            .words = command("arena") + Words{scale_.set("games", 400, 2)},
                            .minutes = 0.2,
                            .cells = {{"ablations", row, "score", "/result/score"}}},
                           entry, ConnectFour::puct_for_play(seed_)));
  }

  void add_probe(const Variant& variant, const std::string& model) {
    std::vector<Cell> cells;
    for (const int budget : {0, 25, 100, 250}) {
      const Json row{
          {"backup", variant.part == kBackupPart ? variant.change : "default, with a tally"},
          {"simulations", budget}};
      const std::string source = fmt::format("/result/rows/{}/", cells.size() / 2);
      cells.push_back({"memory", row, "size", source + "memory_size"});
      cells.push_back({"memory", row, "accuracy", source + "accuracy"});
    }
    plan_.add(
        {.name = name(variant.name + "/probe"),
         .words = command("probe") + Words{"agent." + checkpoint(model), "budgets=[0,1,4,10]",
                                           "agent@baseline=uct", scale_.set("data.test", 1500, 8),
                                           scale_.set("data.validation", 100, 8)},
         .minutes = 1,
         .cells = cells});
  }

  /// One step that changes nothing, on the same weights and the same number of searches for each.
  void add_variances(const std::string& model) {
    const int searches = scale_.pick(4096, 16);
    for (const std::string baseline : {"none", "batch_mean", "leave_one_out"}) {
      for (const double gamma : scale_.pick<std::vector<double>>({0, 0.6, 1}, {1})) {
        const Json row{{"baseline", baseline}, {"gamma", gamma}};
        const Words estimator{"trainer.estimator.baseline=" + baseline,
                              fmt::format("trainer.estimator.gamma={}", gamma),
                              "trainer.estimator.scale_returns=false", "trainer.estimator.weight=1",
                              "trainer.estimator.entropy=0"};
        plan_.add(
            {.name = name(fmt::format("variance/{}-{}", baseline, gamma)),
             .words = search_training(model) + estimator +
                      Words{"trainer.steps=1", "trainer.search.learning_rate.start=0",
                            "data.validation=8", scale_.set("trainer.shards", 64, 2),
                            fmt::format("trainer.search.batch={}",
                                        baseline == "leave_one_out" ? searches / 4 : searches)},
             .minutes = 0.6,
             .cells = {
                 {"gradient", row, "variance", "/last_step/gradient_variance/simulation_policy"},
                 {"gradient", row, "norm", "/last_step/gradient_norm/simulation_policy"},
                 {"gradient", row, "spread", "/last_step/return_spread"}}});
      }
    }
  }

  Plan& plan_;
  Scale scale_;
  int seed_;
};

}  // namespace

void plan_ablations(Plan& plan, const Scale& scale) {
  for (int seed = 0; seed < ConnectFour::ablation_seeds(scale); ++seed)
    AblationPlanner(plan, scale, seed).add_all();
  const Column accuracy{"accuracy", "Accuracy %", 2, 100};
  plan.tables.insert(plan.tables.end(),
                     {{"ablations",
                       "One change to the default, after 400 steps of the search's training. The "
                       "score is from 400 games a seed against PUCT; both make 25 simulations.",
                       {accuracy,
                        {"gain",
                         "Less the default's",
                         2,
                         100,
                         "accuracy",
                         {{"part", "default"}, {"change", "none"}}},
                        {"score", "Score", 3}}},
                      {"memory",
                       "The root's memory as the search grows past the 25 simulations of training, "
                       "on 750 test positions.",
                       {{"size", "Root mean square of h", 2}, accuracy},
                       {{"size", "backup", "simulations"}}},
                      {"gradient",
                       "The variance of the simulation policy's gradient over 4,096 searches, "
                       "summed over its weights, at the default's trained weights. Leave-one-out "
                       "makes four searches of each root, and so sees a quarter as many.",
                       {{"variance", "Variance × 1,000", 2, 1000},
                        {"norm", "Norm of the gradient", 3},
                        {"spread", "Root mean square of the returns", 3}}}});
}

}  // namespace mctsnet::study
