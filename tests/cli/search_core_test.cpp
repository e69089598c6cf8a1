// The graph, the clock, the seams of training and the checks, from the command line.

#include "core/model_file.h"
#include "tests/cli/program.h"

namespace mctsnet {
namespace {

Json last_metrics(const Shell& shell, const std::string& run) {
  return read_json_lines(shell / (run + "/metrics.jsonl")).back();
}

TEST_CASE("a loss and an estimator train and save weights of their own, and resume with them") {
  const Shell shell;
  const std::string train =
      "train +experiment=smoke game=tictactoe trainer/loss=inner_nodes "
      "trainer/estimator=learned_baseline "
      "agent/simulation_policy=contextual agent.transpositions=true agent.proofs=true "
      "agent.simulations=6 ";
  shell.json(train + "hydra.run.dir=whole");
  shell.json(train + "hydra.run.dir=paused trainer.pause_at=18");
  shell.json("train resume=paused");
  CHECK(shell.same_bytes("whole/model.safetensors", "paused/model.safetensors"));
  const Safetensors model = read_model_file(shell / "whole/model.safetensors");
  CHECK((model.arrays.contains("loss.head.output.weight") &&
         model.arrays.contains("estimator.critic.output.weight")));
  CHECK(shell.json("arena game=tictactoe a.checkpoint=whole games=2")["games"] == 2);

  const Json line = last_metrics(shell, "whole");
  for (const char* part : {"loss", "estimator", "backup", "simulation_policy"}) {
    CHECK(line["update_norm"][part] > 0);
    CHECK(line["weight_norm"][part] > line["update_norm"][part]);
  }
  CHECK(line["trace_loss"] > 0);
  CHECK(line["policy_kl"] > 0);
  CHECK(line["policy_kl"] == last_metrics(shell, "paused")["policy_kl"]);
}

TEST_CASE(
    "the metrics tell REINFORCE's gradient from the entropy's, and a still policy from one that "
    "moves") {
  const Shell shell;
  const std::string train = "train +experiment=smoke game=tictactoe agent.simulations=4 ";
  shell.json(train + "trainer.estimator.entropy=0 hydra.run.dir=alone");
  const Json alone = last_metrics(shell, "alone");
  CHECK(alone["policy_gradient_norm"]["entropy"] == 0);
  CHECK(alone["policy_gradient_norm"]["reinforce"].get<double>() ==
        Approx(alone["gradient_norm"]["simulation_policy"].get<double>()).epsilon(1e-3));
  CHECK_THAT(shell.read("alone/events.out.tfevents.0.mctsnet"),
             contains("policy_gradient_norm/reinforce"));

  shell.json(train + "trainer.search.frozen=[tower,simulation_policy] hydra.run.dir=still");
  CHECK(last_metrics(shell, "still")["policy_kl"] == 0);
}

TEST_CASE("check passes a built-in game and search") {
  const Json result =
      Shell().json("check game=pig network.channels=4 network.blocks=1 agent/backup=gated");
  CHECK(result["passed"] == true);
  CHECK(result["checks"].size() == 12);
}

TEST_CASE("every search takes a clock, a graph and proofs") {
  const Shell shell;
  for (const std::string agent : {"uct", "puct", "gumbel", "mctsnet"}) {
    const Json match = shell.json(
        "arena games=20 agent@b=random a.calls=200 a.transpositions=true a.proofs=true agent@a=" +
        agent);
    CHECK(match["score"] >= 0.75);
    CHECK(match["network_calls_per_game"] <= 200);
    CHECK(match["cost_per_move"]["a"]["simulations"] > 3);
  }
  shell.check_refused("arena a.calls=10 a.seconds=1", "give one");
  shell.check_refused("arena agent@a=best_first", "searches puzzles");
}

TEST_CASE("a puzzle's comparison has Gumbel and best-first, and its verdict is against the best") {
  const Shell shell;
  const Json result = shell.json(
      "compare +experiment=smoke game=gridworld agent.simulations=3 comparison.tune=false "
      "agent.proofs=true hydra.run.dir=run");
  const Json& rows = result["rows"];
  const auto has = [&](const char* agent) {
    return std::ranges::any_of(rows, [&](const Json& row) { return row["agent"] == agent; });
  };
  CHECK((has("gumbel") && has("best_first")));
  const Json& best = rows[result["verdict"]["score"]["row"].get<int>()];
  CHECK(best["agent"] == "best_first");
  CHECK(result["verdict"]["score"]["difference"].get<double>() ==
        Approx(rows.back()["score"].get<double>() - best["score"].get<double>()));
  CHECK_THAT(shell.read("run/table.md"),
             contains("arena, against best_first at 1000 calls a game"));
}

TEST_CASE("baselines get the compared agent's clock, and one without a budget can be compared") {
  const Shell shell;
  const Json clocked =
      shell.json("compare +experiment=smoke game=tictactoe agent.calls=12 agent.simulations=3");
  CHECK(clocked["rows"].back()["clock"] == 12);
  CHECK(clocked["verdict"]["accuracy"].is_null());
  for (const Json& row : clocked["rows"]) {
    if (row["agent"] == "puct" || row["agent"] == "gumbel")
      CHECK(row["network_calls_per_game"] <= 12 + 4);
  }
  CHECK(
      shell.json("compare +experiment=smoke game=tictactoe agent=policy")["rows"].back()["agent"] ==
      "policy (agent)");
}

}  // namespace
}  // namespace mctsnet
