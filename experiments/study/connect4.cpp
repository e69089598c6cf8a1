// Connect Four: MCTSnet against the classic searches, on five towers.

#include <fmt/format.h>

#include "experiments/study/plan.h"

namespace mctsnet::study {
namespace {

constexpr const char* kFirstTower = "connect4/first-tower";
constexpr int kMainBudget = 25;
/// CPU minutes for 1,000 simulations from each of 1,000 positions, over the default tower.
constexpr double kMinutesPerMillion = 0.45;

class ConnectFourPlanner {
 public:
  ConnectFourPlanner(Plan& plan, const Scale& scale) : plan_(plan), scale_(scale) {}

  void add_all() {
    plan_.add({.name = kFirstTower,
               .words = Words{"train", "agent=policy", "data.train=1000000",
                              "data.validation=10000", "trainer.steps=5000",
                              "trainer.tower.batch=512", "trainer.tower.learning_rate.start=0.015",
                              "trainer.checkpoint_every=1000", "trainer.shards=1"} +
                        scale_.small_training(
                            {"data.train=100", "data.validation=8", "data.teacher_simulations=10"}),
               .minutes = 11,
               .model = "connect4-first-tower"});
    for (int seed = 0; seed < scale_.pick(5, 2); ++seed) {
      add_training(seed);
      if (seed == 0) add_tuning();
      add_match(seed);
      add_budgets(seed);
      add_equal_time(seed);
      add_equal_training(seed);
    }
  }

 private:
  static std::string name(int seed, const std::string& rest) {
    return fmt::format("connect4/seed-{}/{}", seed, rest);
  }
  static std::string seed_word(int seed) { return fmt::format("seed={}", seed); }
  std::vector<int> budgets() const {
    return scale_.pick<std::vector<int>>({10, kMainBudget, 100, 250, 500}, {kMainBudget});
  }

  /// At `budget`, with the constants that were tuned for it on the first seed.
  static std::vector<Entry> searches(int seed, int budget) {
    const std::string tower = checkpoint(ConnectFour::tower(seed));
    std::vector<Entry> entries{{"uct", "uct"},
                               {"puct", "puct", {tower}},
                               {"puct_solver", "puct", {tower, "solver=true"}},
                               {"gumbel", "gumbel", {tower}},
                               {"mctsnet", "mctsnet", {checkpoint(name(seed, "mctsnet"))}}};
    for (Entry& entry : entries) {
      entry.settings.push_back(simulations(budget));
      entry.tuner = fmt::format("connect4/tuning/{}-{}", entry.label, budget);
    }
    return entries;
  }

  static Entry for_play(Entry entry) {
    entry.tuner = fmt::format("connect4/tuning/{}-play", entry.label);
    return entry;
  }

  void add_training(int seed) {
    const Words train = Words{"train"} + ConnectFour::training(scale_) + Words{seed_word(seed)};
    const auto cell = [](const char* agent, const char* column, const char* source) {
      return Cell{"connect4_training", {{"agent", agent}}, column, source};
    };
    const auto model = [seed](const std::string& kind) {
      return seed == 0 ? "connect4-7x6-" + kind : fmt::format("connect4-{}-{}", kind, seed);
    };
    plan_.add(
        {.name = ConnectFour::tower(seed),
         .words = Words{"train", seed_word(seed)} + ConnectFour::tower_training(scale_),
         .minutes = 12,
         .cells = {cell("puct", "steps", "/result/step"), cell("mctsnet", "steps", "/result/step")},
         .model = model("tower"),
         .ships = seed == 0});
    plan_.add({.name = name(seed, "mctsnet"),
               .words = train + Words{"init=" + ConnectFour::tower(seed), "trainer.tower_share=0",
                                      scale_.set("trainer.steps", 2000, 2)},
               .minutes = 18,
               .cells = {cell("mctsnet", "search", "/cpu_seconds")},
               .model = model("mctsnet"),
               .ships = seed == 0});
    plan_.add({.name = name(seed, "long-tower"),
               .words = train + Words{"agent=policy", scale_.set("trainer.steps", 29'000, 8)},
               .minutes = 32,
               .cells = {cell("puct_long", "steps", "/result/step"),
                         cell("puct_long", "tower", "/cpu_seconds")}});
  }

  void add_tuning() {
    for (const int budget : budgets()) {
      for (Entry entry : searches(0, budget)) {
        const std::string tuner = std::exchange(entry.tuner, "");
        add_tuning_by_accuracy(tuner, entry, budget);
        if (budget == kMainBudget && entry.label != "uct") add_tuning_by_play(entry);
      }
    }
  }

  void add_tuning_by_accuracy(const std::string& tuner, const Entry& entry, int budget) {
    // Where searching is dear, fewer positions and combinations have to do.
    const bool is_thorough = budget <= kMainBudget && !scale_.is_quick;
    const int positions = budget <= 100 ? 10'000 : 3000;
    plan_.add(with_agent({.name = tuner,
                          .words = Words{"tune", is_thorough ? "search=grid" : "search=key_by_key",
                                         scale_.set("data.validation", positions, 8)},
                          .minutes = (entry.label == "uct" ? 0.1 : 4) * kMinutesPerMillion *
                                     budget * positions / 1e6},
                         entry));
  }

  void add_tuning_by_play(const Entry& entry) {
    Words words{"tune", "by=score", "search=key_by_key", scale_.set("games", 2000, 2)};
    // Openings ask for more exploration than the late positions do that the usual grid is for.
    if (entry.agent == "puct") words.emplace_back("agent.grid.exploration=[0.1,0.5,1.0,2.0,4.0]");
    plan_.add(with_agent({.name = for_play(entry).tuner, .words = words, .minutes = 4.5}, entry));
  }

  void add_accuracy(int seed, const Entry& entry, int budget, const std::string& piece,
                    std::vector<Cell> cells) {
    for (Cell& cell : cells) cell = {cell.table, cell.row, "accuracy", "/result/accuracy"};
    cells.push_back({cells.front().table, cells.front().row, "lost", "/result/mean_value_lost"});
    plan_.add(with_agent(
        {.name = name(seed, "accuracy/" + piece),
         .words = Words{"accuracy", seed_word(seed)} + ConnectFour::exams(scale_),
         .minutes = 0.02 + ((entry.label == "uct" ? 0.03 : 1) * kMinutesPerMillion * budget / 100),
         .cells = cells},
        entry));
  }

  void add_games(int seed, const Entry& entry, int budget, const Entry& opponent,
                 const std::string& piece, int games, std::vector<Cell> cells) {
    constexpr int kMovesOfOneSide = 15;
    plan_.add(with_players({.name = name(seed, "arena/" + piece),
                            .words = {"arena", seed_word(seed), scale_.set("games", games, 2)},
                            .minutes = 0.02 + (kMinutesPerMillion * (budget + kMainBudget) *
                                               kMovesOfOneSide * games / 1e6),
                            .cells = std::move(cells)},
                           entry, opponent));
  }

  static std::vector<Cell> match_cells(const std::string& table, const Json& row) {
    return {{table, row, "score", "/result/score"}, {table, row, "elo", "/result/elo"}};
  }

  /// Each side has the constants that were tuned by play.
  void add_match(int seed) {
    const std::vector<Entry> entries = searches(seed, kMainBudget);
    for (const Entry& entry : entries) {
      if (entry.label == "uct" || entry.label == "mctsnet") continue;
      std::vector<Cell> cells = match_cells("connect4_match", {{"opponent", entry.label}});
      if (entry.label == "puct")
        cells.push_back({"connect4_training", {{"agent", "puct"}}, "score", "/result/score"});
      add_games(seed, for_play(entries.back()), kMainBudget, for_play(entry),
                "match-" + entry.label, 1000, cells);
    }
  }

  void add_budgets(int seed) {
    const auto add_row = [&](const Entry& entry, int budget) {
      const std::string piece = fmt::format("{}-{}", entry.label, budget);
      const Json row{{"agent", entry.label}, {"simulations", budget}};
      std::vector<Cell> cells{{"connect4", row}};
      if (budget == kMainBudget || entry.label == "mctsnet" ||
          (entry.label == "puct" && budget == 100))
        cells.push_back({"connect4_margins", row});
      if (budget == kMainBudget && (entry.label == "puct" || entry.label == "mctsnet"))
        cells.push_back({"connect4_training", {{"agent", entry.label}}});
      if (budget == kMainBudget && entry.label == "puct" &&
          seed < ConnectFour::ablation_seeds(scale_))
        cells.push_back({"ablations", {{"part", "baseline"}, {"change", "PUCT instead"}}});
      add_accuracy(seed, entry, budget, piece, cells);
      add_games(seed, entry, budget, ConnectFour::puct_for_play(seed), piece,
                budget <= 100 ? 200 : 100, match_cells("connect4", row));
    };
    add_row({"random", "random"}, 0);
    add_row({"policy", "policy", {checkpoint(ConnectFour::tower(seed))}}, 0);
    add_row({"mctsnet", "mctsnet", {checkpoint(name(seed, "mctsnet")), simulations(0)}}, 0);
    for (const int budget : budgets()) {
      for (const Entry& entry : searches(seed, budget)) add_row(entry, budget);
    }
  }

  void add_equal_time(int seed) {
    const Words millisecond{"seconds=0.001"};
    for (const Entry& entry : searches(seed, kMainBudget)) {
      const std::string piece = entry.label + "-1ms";
      const Json row{{"agent", entry.label}};
      // In that time rollouts make hundreds of simulations.
      Entry timed = entry.label == "uct" ? searches(seed, budgets().back()).front() : entry;
      // Gumbel's search has to know its number beforehand, and gets what PUCT made in that time.
      const bool borrows = entry.label == "gumbel";
      const auto lend = [&](const char* key) {
        if (borrows) plan_.pieces.back().tuned.emplace_back(name(seed, "accuracy/puct-1ms"), key);
      };
      timed = borrows ? Entry{timed.label, timed.agent, {timed.settings.front()}, timed.tuner}
                      : timed.with(millisecond);
      add_accuracy(seed, timed, 40, piece, {{"connect4_time", row}});
      lend("agent");
      plan_.pieces.back().cells.push_back(
          {"connect4_time", row, "simulations", "/result/cost_per_move/simulations"});
      add_games(seed, entry.label == "uct" ? timed : for_play(timed), 55,
                ConnectFour::puct_for_play(seed).with(millisecond), piece, 400,
                match_cells("connect4_time", row));
      lend("a");
    }
  }

  void add_equal_training(int seed) {
    Entry puct{
        "puct_long", "puct", {checkpoint(name(seed, "long-tower")), simulations(kMainBudget)}};
    const std::string tuner = "connect4/tuning/puct_long-25";
    if (seed == 0) {
      add_tuning_by_accuracy(tuner, puct, kMainBudget);
      add_tuning_by_play(puct);
    }
    puct.tuner = tuner;
    const Json row{{"agent", "puct_long"}};
    add_accuracy(seed, puct, kMainBudget, "puct-long", {{"connect4_training", row}});
    add_games(seed, for_play(searches(seed, kMainBudget).back()), kMainBudget, for_play(puct),
              "match-puct-long", 1000, {{"connect4_training", row, "score", "/result/score"}});
  }

  Plan& plan_;
  Scale scale_;
};

}  // namespace

Words ConnectFour::training(const Scale& scale) {
  return Words{"+experiment=connect4", std::string("data.teacher_checkpoint=") + kFirstTower,
               "data.teacher_simulations=64"} +
         scale.small_training({"data.train=200", "data.validation=8", "data.teacher_simulations=4",
                               "trainer.search.batch=8"});
}

Words ConnectFour::tower_training(const Scale& scale) {
  return training(scale) + Words{"agent=policy", scale.set("trainer.steps", 8000, 4)};
}

Words ConnectFour::exams(const Scale& scale) { return {scale.set("data.test", 10'000, 8)}; }

std::string ConnectFour::tower(int seed) { return fmt::format("connect4/seed-{}/tower", seed); }

Entry ConnectFour::puct_for_play(int seed) {
  return {"puct",
          "puct",
          {checkpoint(tower(seed)), simulations(kMainBudget)},
          "connect4/tuning/puct-play"};
}

void plan_connect4(Plan& plan, const Scale& scale) {
  ConnectFourPlanner(plan, scale).add_all();
  const Column accuracy{"accuracy", "Accuracy %", 2, 100};
  const Column score{"score", "Score", 3};
  const Column elo{"elo", "Elo"};
  const auto gain = [](const char* key, const char* title, const Json& against) {
    return Column{key, title, 2, 100, "accuracy", against};
  };
  plan.tables.insert(
      plan.tables.end(),
      {{"connect4",
        "Connect Four. Accuracy on 10,000 held-out positions, and Elo against PUCT at 25 "
        "simulations from 200 games a seed, or 100 above 100 simulations. Each row's constants "
        "were tuned for accuracy, and the opponent's by play.",
        {accuracy,
         gain("gain", "Less PUCT's", {{"agent", "puct"}}),
         {"lost", "Value lost", 4},
         elo},
        {{"accuracy", "agent", "simulations", {"uct", "random"}},
         {"elo", "agent", "simulations", {"uct", "random"}}}},
       {"connect4_margins",
        "The same accuracies, each paired with MCTSnet's at 25 simulations.",
        {accuracy, gain("gain", "Less MCTSnet's at 25",
                        {{"agent", "mctsnet"}, {"simulations", kMainBudget}})}},
       {"connect4_match",
        "MCTSnet against each search, at 25 simulations on the same tower: 1,000 games a seed, "
        "with both sides tuned by play.",
        {score, elo}},
       {"connect4_time",
        "A millisecond a move for every agent, PUCT as the opponent included: 400 games a seed.",
        {{"simulations", "Simulations"},
         accuracy,
         gain("gain", "Less PUCT's", {{"agent", "puct"}}),
         score}},
       {"connect4_training",
        "25 simulations, with PUCT's tower also trained for as long as both of MCTSnet's stages.",
        {{"steps", "Tower's steps"},
         {"tower", "Their CPU min", 1, 1.0 / 60},
         {"search", "Search's CPU min", 1, 1.0 / 60},
         accuracy,
         gain("gain", "Less MCTSnet's", {{"agent", "mctsnet"}}),
         {"score", "MCTSnet's score", 3}}}});
}

}  // namespace mctsnet::study
