// `tune` by play, and `reproduce`. tests/python/test_paper.py runs every table and builds the
// paper.

#include "tests/cli/program.h"

namespace mctsnet {
namespace {

TEST_CASE("tuning by play finds the constant that wins, one key at a time") {
  const Shell shell;
  const std::string line =
      "tune game=tictactoe agent=uct agent.simulations=100 by=score games=60 search=key_by_key "
      "~agent.grid.exploration +agent.grid.temperature=[0.0,100.0,1000.0]";
  const Json result = shell.json(line);
  CHECK(result["trials"].size() == 1 + 1 + 2);
  CHECK(result["best"]["temperature"] == 0);
  CHECK(result["trials"].back()["score"] < 0.35);
  CHECK(result["games"] == 60);
  shell.check_refused("tune game=go agent=uct", "by=score");
  shell.check_refused("tune games=10", "only for by=score");
}

TEST_CASE("a key that the command line pinned stays pinned in a resumed comparison") {
  const Shell shell;
  shell.json("compare +experiment=smoke baselines.puct.exploration=0.77 hydra.run.dir=run");
  const Json resumed = shell.json("compare resume=run");
  for (const Json& row : resumed["rows"]) {
    if (row["agent"] == "puct") CHECK(row["settings"]["exploration"] == 0.77);
  }
}

TEST_CASE("a table states its cost, goes on from what is stored, and follows its raw results") {
  const Shell shell;
  const std::string line = "reproduce table=selfplay quick=true output=out ";
  const Json cost = shell.json("reproduce table=selfplay dry_run=true");
  CHECK(cost["pieces"] == 39);
  CHECK(cost["cpu_minutes"] > 30);
  CHECK(cost["rows"].empty());

  CHECK(shell.json(line + "only=selfplay/connect4-ppo-plays")["rows"].size() == 1);
  CHECK_THAT(shell.read("out/selfplay.md"), contains("2 of its 21 jobs"));
  CHECK(shell.json(line + "dry_run=true")["pieces"] == 21);
  const Json whole = shell.json(line + "stored=reuse");
  CHECK(whole["pieces"] == 20);  // PPO trains again, since its other measure needs the model.
  CHECK(whole["rows"].size() == 4);
  CHECK(shell.read("out/raw/selfplay.jsonl").find(shell.path().string()) == std::string::npos);

  std::string changed;
  for (Json record : shell.lines("out/raw/selfplay.jsonl")) {
    if (record.contains("games")) record["result"]["score"] = 0.123;
    changed += record.dump() + '\n';
  }
  shell.write("out/raw/selfplay.jsonl", changed);
  CHECK(shell.json(line + "stored=only")["rows"][3]["score"] == 0.123);
  // The full setting's commands are others, so those records are not its results.
  CHECK_THAT(shell.run("reproduce table=selfplay output=out stored=only").err,
             contains("no results"));
  CHECK_THAT(shell.read("out/selfplay.md"), contains("21 of its 21 jobs") && contains("quick run"));

  shell.check_refused("reproduce table=sokoban outside=.", "sokoban/boxoban");
  shell.write("some/katago/other.bin.gz", "");
  shell.check_refused("reproduce table=go_19x19 outside=some", "sgf/19x19");
  shell.check_refused("reproduce table=sokoban seed=1", "fixed by the study");
}

TEST_CASE("a table's price is what its jobs have taken") {
  const Shell shell;
  CHECK(shell.json("reproduce table=counts dry_run=true")["cpu_minutes"].get<double>() < 0.1);
  const Json sokoban = shell.json("reproduce table=sokoban dry_run=true");
  const Json stored = read_json_file(MCTSNET_SOURCE_DIR "/paper/results/sokoban.json");
  CHECK(sokoban["cpu_minutes"].get<double>() == Approx(60 * stored["cpu_hours"].get<double>()));
}

TEST_CASE("the shipped records are rebuilt into the folder that is named") {
  const Shell shell;
  shell.json("reproduce table=boards stored=only output=mine");
  CHECK(shell.read("mine/boards.md") ==
        read_file(MCTSNET_SOURCE_DIR "/paper/results/boards.md", 1 << 20));
}

TEST_CASE("a lesser run does not replace the stored results") {
  const Shell shell;
  const std::string stored =
      read_file(MCTSNET_SOURCE_DIR "/paper/results/raw/sokoban.jsonl", 1 << 26);
  shell.write("out/raw/sokoban.jsonl", stored);
  const auto [setting, cause] = GENERATE(table<std::string, std::string>(
      {{"quick=true", "a full run"}, {"quick=false", "`outside`"}}));
  const Ending ending = shell.run("reproduce table=sokoban output=out " + setting);
  CHECK(ending.status == 2);
  CHECK_THAT(ending.err, contains(cause));
  CHECK(shell.read("out/raw/sokoban.jsonl") == stored);
}

}  // namespace
}  // namespace mctsnet
