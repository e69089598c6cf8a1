// Agents that are compared have the same tower, budget and engine, and each its tuned constants.

#include "tests/cli/program.h"

namespace mctsnet {
namespace {

constexpr const char* kSmall = "+experiment=smoke game=tictactoe agent.simulations=6 ";

Json row_of(const Json& result, const std::string& agent) {
  Json last;
  for (const Json& row : result["rows"]) {
    if (row["agent"] == agent) last = row;
  }
  REQUIRE(!last.is_null());
  return last;
}

Json shipped_record(const std::string& name) {
  const std::string file = name.substr(0, name.find('/')) + ".jsonl";
  std::istringstream lines(read_file(MCTSNET_SOURCE_DIR "/paper/results/raw/" + file, 1 << 26));
  for (std::string line; std::getline(lines, line);) {
    if (line.find(fmt::format(R"("name":"{}")", name)) != std::string::npos)
      return Json::parse(line);
  }
  FAIL("no record is called " << name);
  return {};
}

/// The values of a `tune` result's `best`, as overrides of the keys below `section`.
std::string as_overrides(const Json& best, const std::string& section) {
  std::string words;
  for (const auto& [key, value] : best.items()) {
    words += fmt::format(" {}.{}={}", section, key,
                         value.is_string() ? value.get<std::string>() : value.dump());
  }
  return words;
}

TEST_CASE("a shipped model plays by the constants that the study tuned for it") {
  const Shell shell;
  const auto [line, piece] = GENERATE(table<std::string, std::string>(
      {{"game=sokoban agent@a=puct games=3", "sokoban/tuning/puct"},
       {"game=othello agent@a=gumbel agent@b=random games=2", "boards/othello/tuning/gumbel"}}));
  const Json result = shell.json("arena hydra.run.dir=default " + line);
  CHECK(result["a"]["model"] == "pretrained");
  CHECK(result["a"]["constants"] == "tuned");
  shell.json("arena hydra.run.dir=given " + line +
             as_overrides(shipped_record(piece)["result"]["best"], "a"));
  CHECK(shell.same_bytes("default/games.jsonl", "given/games.jsonl"));
}

TEST_CASE("every agent with constants has them on every shipped model") {
  const Shell shell;
  const std::string game = GENERATE("connect4", "othello", "hex", "go", "sokoban");
  for (const std::string agent : {"mctsnet", "puct", "gumbel", "uct agent.leaves=network"}) {
    INFO(game << " " << agent);
    const Json result = shell.json(
        fmt::format("analyze exact=never game={} agent={} agent.simulations=1", game, agent));
    CHECK(result["constants"].get<std::string>().starts_with("tuned"));
  }
}

TEST_CASE("tune stores constants in a model, which then are its defaults") {
  const Shell shell;
  shell.json(std::string("train hydra.run.dir=run ") + kSmall);
  const std::string puct = "game=tictactoe agent=puct agent.checkpoint=run agent.simulations=6 ";
  const std::string measure = "accuracy split=validation " + puct;
  const Json untuned = shell.json(measure);
  CHECK(untuned["constants"] == "untuned");
  CHECK_THAT(shell.run(measure).out, contains("untuned"));

  const std::string weights = shell.read("run/model.safetensors");
  const Json tuning = shell.json("tune " + puct);
  CHECK((shell.read("run/model.safetensors") == weights));
  REQUIRE(tuning["accuracy"] > untuned["accuracy"]);

  shell.json("tune store=true " + puct);
  const Json tuned = shell.json(measure);
  CHECK(tuned["constants"] == "tuned");
  CHECK(tuned["accuracy"] == tuning["accuracy"]);
  CHECK(shell.json(measure + "agent.simulations=9")["constants"] == "tuned with simulations=6");
  CHECK(shell.json(measure + "agent.exploration=77")["constants"] == "tuned, but for exploration");
  CHECK(shell.json(measure + "agent=gumbel")["constants"] == "untuned");

  shell.json("train resume=run trainer.steps=24");
  CHECK(shell.json(measure)["constants"] == "untuned");
  shell.check_refused("tune store=true", "a model of your own");
}

TEST_CASE("a puzzle's grid has the keys that leave its loops") {
  const Json best = Shell().json("tune game=sokoban agent=policy by=score games=2")["best"];
  CHECK(best.contains("repeat_penalty"));
}

TEST_CASE("an added baseline gets the run's model and budget") {
  const Shell shell;
  const Json result = shell.json(
      "compare +experiment=smoke agent.simulations=6 +agent@baselines.gumbel=gumbel "
      "comparison.tune=false hydra.run.dir=run");
  const Json gumbel = row_of(result, "gumbel");
  CHECK(gumbel["simulations"] == 6);
  CHECK(gumbel["model"] == row_of(result, "puct")["model"]);
  CHECK(gumbel["constants"] == "untuned");
  CHECK(gumbel["accuracy"] ==
        shell.json("accuracy agent=gumbel agent.checkpoint=run agent.simulations=6 "
                   "data=random_play data.test=64")["accuracy"]);
  CHECK_THAT(shell.read("run/table.md"), contains("Model") && contains("this run's"));
}

TEST_CASE("an opponent that names no model gets the one that is named") {
  const Shell shell;
  shell.json("train +experiment=smoke agent.simulations=2 hydra.run.dir=run");
  const std::string arena = "arena a.checkpoint=run games=4 ";
  CHECK(shell.json(arena + "hydra.run.dir=default")["b"]["model"] == "run");
  shell.json(arena + "b.checkpoint=run hydra.run.dir=same");
  CHECK(shell.same_bytes("default/games.jsonl", "same/games.jsonl"));
  CHECK(shell.json(arena + "b.checkpoint=pretrained")["b"]["model"] == "pretrained");
}

TEST_CASE("both sides get the tower that the search stage has trained further") {
  const Shell shell;
  const std::string compare = std::string("compare comparison.tune=false ") + kSmall;
  shell.json(compare +
             "trainer.search.frozen=[] trainer.tower_share=0.1 trainer.steps=40 hydra.run.dir=run");
  const auto moves_of = [&](const std::string& file) {
    shell.json(
        fmt::format("accuracy game=tictactoe agent=policy data.test=64 "
                    "agent.checkpoint=run/{0}.safetensors hydra.run.dir={0}",
                    file));
    return shell.read(file + "/positions.jsonl");
  };
  const std::string of_model = moves_of("model");
  REQUIRE((of_model != moves_of("tower")));
  CHECK((shell.read("run/rows/1-policy-0/positions.jsonl") == of_model));

  const Json mirrored = shell.json(compare + "agent=puct agent.checkpoint=run");
  CHECK(row_of(mirrored, "puct (agent)")["score"] == 0.5);
  CHECK(row_of(mirrored, "puct (agent)")["accuracy"] == row_of(mirrored, "puct")["accuracy"]);
}

TEST_CASE("timed agents run on one engine unless told otherwise") {
  const Shell shell;
  // Its parts have no copy on Eigen.
  shell.json(std::string("train agent=mctsnet_plain hydra.run.dir=run ") + kSmall);
  const std::string arena = "arena game=tictactoe a.checkpoint=run games=2 ";
  const std::string timed = arena + "a.seconds=0.001 b.seconds=0.001 ";
  const Json result = shell.json(timed);
  CHECK(result["a"]["inference"] == "torch");
  CHECK(result["b"]["inference"] == "torch");
  CHECK(shell.json(timed + "b.inference=eigen")["b"]["inference"] == "eigen");
  CHECK(shell.json(arena)["b"]["inference"] == "eigen");
  const Ending mixed = shell.run(
      "accuracy -m game=tictactoe agent=mctsnet,puct agent.checkpoint=run agent.seconds=0.001");
  CHECK(mixed.status == 2);
  CHECK_THAT(mixed.err, contains("some jobs on Eigen"));
}

}  // namespace
}  // namespace mctsnet
