// A study of a user's own. tests/python/test_slurm.py sends one to a cluster.

#include "tests/cli/program.h"

namespace mctsnet {
namespace {

constexpr const char* kPlan = R"(
let:
  small: +experiment=smoke +size=few game=tictactoe agent.simulations=4
tables:
  backups:
    caption: Two backups.
    columns:
      accuracy:
      gain: {difference_of: accuracy, against: {backup: gru}}
jobs:
  - for: {backup: [gru, mlp], seed: [0, 1]}
    jobs:
      - name: $backup/$seed/model
        run: train $small trainer.dagger.positions=9 agent/backup=$backup seed=$seed
      - name: $backup/$seed/tuning
        run: tune game=tictactoe data.validation=20
        agent: &agent mctsnet checkpoint=$backup/$seed/model simulations=4
      - name: $backup/$seed/test
        run: accuracy game=tictactoe positions=lines
        agent: mctsnet checkpoint=$backup/$seed/model simulations=4 tuned=$backup/$seed/tuning
        cells: [{in: backups, row: {backup: $backup}, accuracy: accuracy}]
)";

TEST_CASE("a plan trains, tunes, measures and tabulates, and redoes only what has changed",
          "[slow]") {
  const Shell shell;
  shell.write("plan.yaml", kPlan);
  shell.write("lines", "4\n0\n1\n40\n01\n02\n05\n13\n");
  const auto set_steps = [&](int steps) {
    shell.write("own/size/few.yaml",
                fmt::format("# @package _global_\ntrainer: {{steps: {}}}\n", steps));
  };
  set_steps(4);
  const std::string line = "reproduce --config-dir own plan=plan.yaml work=work output=out ";
  CHECK(shell.json(line + "dry_run=true")["unmeasured"] == 12);
  const Json rows = shell.json(line)["rows"];
  REQUIRE(rows.size() == 2);
  const auto accuracy_of = [&](const std::string& job) {
    return Json::parse(shell.read("work/" + job + "/test/result.json"))["accuracy"].get<double>();
  };
  CHECK(rows[1]["accuracy_seeds"] == Json{accuracy_of("mlp/0"), accuracy_of("mlp/1")});
  CHECK(rows[1]["gain"].get<double>() ==
        Approx(rows[1]["accuracy"].get<double>() - rows[0]["accuracy"].get<double>()).margin(1e-9));
  const Json best = Json::parse(shell.read("work/mlp/1/tuning/result.json"))["best"];
  CHECK_THAT(shell.read("work/mlp/1/test/.hydra/overrides.yaml"),
             contains("agent.simulation_temperature=" + best["simulation_temperature"].dump()));
  CHECK(shell.json(line + "dry_run=true")["pieces"] == 0);

  CHECK_THAT(shell.run(line).err, contains("0 of 12 jobs to do"));
  shell.write("lines", "4\n0\n1\n");
  const Json priced = shell.json(line + "dry_run=true");
  CHECK(priced["pieces"] == 4);
  CHECK(priced["unmeasured"] == 0);
  CHECK_THAT(shell.run(line).err, contains("4 of 12 jobs to do"));
  CHECK(shell.json(line + "stored=reuse dry_run=true")["pieces"] == 0);
  set_steps(6);
  CHECK(shell.json(line + "stored=reuse dry_run=true")["pieces"] == 12);
  shell.json(line + "only=gru/0");
  CHECK(Json::parse(shell.read("work/gru/0/model/result.json"))["step"] == 6);
  CHECK(Json::parse(shell.read("work/gru/0/.outdated/model/result.json"))["step"] == 4);
  CHECK(shell.json(line + "stored=only")["rows"][0]["accuracy_seeds"].size() == 1);
}

TEST_CASE("a job that fails takes only those with it that need it") {
  const Shell shell;
  shell.write("plan.yaml", R"(
tables: {rates: {caption: Rates., columns: {score: null}}}
jobs:
  - for: {rate: [0.001, 1000000]}
    jobs:
      - name: model-$rate
        run: train +experiment=smoke game=tictactoe agent=policy trainer.tower.learning_rate=$rate
      - name: match-$rate
        run: arena game=tictactoe games=2
        a: policy checkpoint=model-$rate
        b: random
        cells: [{in: rates, row: {rate: $rate}, score: score}]
)");
  const Ending ending = shell.run("reproduce plan=plan.yaml output=out");
  CHECK(ending.status == 1);
  CHECK_THAT(ending.out, contains("| 0.001 |") &&
                             contains("Job match-1000000 failed: what it needs has failed"));
}

TEST_CASE("a fault in a plan is named with its line") {
  const Shell shell;
  const std::string table = "tables: {t: {caption: T, columns: {score: null}}}\njobs:\n";
  const std::string cells = ", cells: [{in: t, row: {a: 1}, score: score}]}\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"- {name: m, run: arena games=$games" + cells, "no variable is called 'games'"},
      {"- {name: m, rnu: arena" + cells, "rnu: unknown key"},
      {"- {name: ../m, run: arena" + cells, "is no name"},
      {"- {name: m, run: arena, a: puct tuned=x" + cells, "no earlier job of `tune`"},
      {"- {for: {seed: [0, 1]}, name: m, run: arena" + cells, "'m' is taken"},
      {"- {name: m, run: arena a.checkpoint=n" + cells + "- {name: n, run: train}\n",
       "must come before"},
      {"- {name: m, run: arena, cells: [{in: t, row: {a: 1}, elo: elo}]}\n", "is no column of t"},
      {"- {name: m, run: arena $x" + cells + "let: {x: $x}\n", "defined by itself"},
      {"- {for: {n: [0, 1]}, name: m$n, run: arena" + cells, "need a seed each"},
      {"- {name: m, run: arena gmaes=2" + cells, "gmaes"}};
  for (const auto& [jobs, cause] : cases) {
    shell.write("plan.yaml", table + jobs);
    const Ending ending = shell.run("reproduce plan=plan.yaml dry_run=true");
    CHECK(ending.status == 2);
    CHECK_THAT(ending.err, contains(cause) && contains("plan.yaml:"));
  }
  shell.write("plan.yaml",
              "tables: {t: {caption: T, columns: {score: null, gain: {difference_of: score, "
              "against: {b: 1}}}}}\njobs:\n- {name: m, run: arena" +
                  cells);
  CHECK_THAT(shell.run("reproduce plan=plan.yaml").err, contains("no row of t has those labels"));
}

TEST_CASE("a column may be less another or a given number, and say on which side of zero") {
  const Shell shell;
  shell.write("plan.yaml", R"(
tables:
  claims:
    caption: Perfect play against random play.
    columns:
      score:
      claimed:
      held: {difference_of: score, less: claimed, verdict: true}
jobs:
  - name: match
    run: arena game=tictactoe games=200 opening_plies=0
    a: perfect
    b: random
    cells:
      - for: {bar: [0.5, 1.0]}
        in: claims
        row: {bar: $bar}
        score: score
        claimed: $bar
)");
  const Json rows = shell.json("reproduce plan=plan.yaml output=out")["rows"];
  CHECK(rows[0]["held"].get<double>() == Approx(rows[0]["score"].get<double>() - 0.5));
  const Json cells = Json::parse(shell.read("out/claims.json"))["cells"];
  CHECK(cells[0].back() == "yes");
  CHECK(cells[1].back() == "no");
}

TEST_CASE("a number in a cell's key picks an item of a list") {
  const Shell shell;
  shell.write("plan.yaml", R"(
tables:
  counts: {caption: Lines of tic-tac-toe., columns: {lines: {decimals: 0}}}
jobs:
  - name: perft
    run: perft game=tictactoe depth=3
    cells: [{for: {item: [1, 3]}, in: counts, row: {item: $item}, lines: counts.$item}]
)");
  const Json rows = shell.json("reproduce plan=plan.yaml output=out")["rows"];
  CHECK(rows[0]["lines"] == 9);
  CHECK(rows[1]["lines"] == 9 * 8 * 7);
}

TEST_CASE("a key that follows `tuned` is not tuned, and one that comes before it is") {
  const Shell shell;
  shell.write("plan.yaml", R"(
tables:
  costs: {caption: What a move took., columns: {made: {decimals: 0}}}
jobs:
  - name: m/tuning
    run: tune game=tictactoe data.validation=8 ~agent.grid +agent.grid={simulations:[7]}
    agent: uct simulations=7
  - for: {entry: [{order: before, is: simulations=3 tuned=m/tuning}, {order: after, is: tuned=m/tuning simulations=3}]}
    name: m/$order
    run: accuracy game=tictactoe data.test=8
    agent: uct $is
    quick: agent.simulations=2
    cells: [{in: costs, row: {order: $order}, made: cost_per_move.simulations}]
)");
  // The tuning is either yet to run or on record.
  if (GENERATE(false, true)) shell.json("reproduce plan=plan.yaml output=out only=m/tuning");
  const Json rows = shell.json("reproduce plan=plan.yaml output=out stored=reuse")["rows"];
  CHECK(rows[0]["made"] == 7);
  CHECK(rows[1]["made"] == 3);
  CHECK(shell.json("reproduce plan=plan.yaml quick=true")["rows"][0]["made"] == 2);
}

TEST_CASE("training_seconds is the time of every stage of a model, and not of its tuning") {
  const Shell shell;
  shell.write("plan.yaml", R"(
tables:
  cost: {caption: What it took., columns: {seconds: {decimals: 1}}}
jobs:
  - {name: m/tower, run: train +experiment=smoke game=tictactoe agent=policy}
  - name: m/search
    run: train +experiment=smoke game=tictactoe init=m/tower trainer.tower_share=0
    cells: [{in: cost, row: {model: itself}, seconds: training_seconds}]
  - {name: m/tuning, run: tune game=tictactoe data.validation=8, agent: mctsnet checkpoint=m/search}
  - name: m/test
    run: accuracy game=tictactoe data.test=8
    agent: mctsnet checkpoint=m/search tuned=m/tuning
    cells: [{in: cost, row: {model: search}, seconds: training_seconds}]
)");
  shell.json("reproduce plan=plan.yaml output=out");
  const Json planted{{"m/tower", 1}, {"m/search", 20}, {"m/tuning", 300}, {"m/test", 4000}};
  std::string records;
  for (Json record : shell.lines("out/raw/m.jsonl")) {
    record["cpu_seconds"] = planted.at(record["name"].get<std::string>());
    records += record.dump() + '\n';
  }
  shell.write("out/raw/m.jsonl", records);
  const Json rows = shell.json("reproduce plan=plan.yaml output=out stored=only")["rows"];
  CHECK(rows[0]["seconds"] == 21);
  CHECK(rows[1]["seconds"] == 21);
}

}  // namespace
}  // namespace mctsnet
