// `analyze` and `probe`.

#include "tests/cli/program.h"

namespace mctsnet {
namespace {

constexpr const char* kLatePosition = " moves=4453337722554411";

TEST_CASE("the choice after m simulations is the move of a search with a budget of m") {
  const Shell shell;
  const std::string analyze =
      "analyze exact=never moves=44 agent=" +
      std::string(GENERATE("mctsnet", "mctsnet agent.inference=torch", "uct", "puct"));
  shell.json(analyze + " agent.simulations=12 export=trees.json");
  const Json steps = Json::parse(shell.read("trees.json"))["trees"][0]["steps"];
  REQUIRE(steps.size() == 13);
  for (const int budget : {0, 5, 12}) {
    const Json seen =
        shell.json(fmt::format("{} agent.simulations={}", analyze, budget))["positions"][0];
    CHECK(seen["move"] == steps[budget]["move"]);
    CHECK(seen["value"] == steps[budget]["value"]);
    CHECK(seen["choices"].back()["move"] == seen["move"]);
  }
}

TEST_CASE("Eigen and LibTorch show the same memories, policies and values") {
  const Shell shell;
  std::vector<Json> nodes;
  for (const char* inference : {"eigen", "torch"}) {
    shell.json(
        fmt::format("analyze export=trees.json agent.inference={}{}", inference, kLatePosition));
    nodes.push_back(Json::parse(shell.read("trees.json"))["trees"][0]["nodes"].flatten());
  }
  REQUIRE(nodes[0].size() == nodes[1].size());
  CHECK(nodes[0].contains("/1/memory/27"));
  double largest_gap = 0;
  for (const auto& [place, value] : nodes[0].items()) {
    if (!value.is_number()) continue;
    largest_gap =
        std::max(largest_gap, std::abs(value.get<double>() - nodes[1][place].get<double>()));
  }
  CHECK(largest_gap < 1e-4);
}

TEST_CASE("analyze puts exact values beside the agent's where the solver is quick") {
  const Shell shell;
  const std::string analyze = "analyze game=tictactoe agent=uct moves=0314";
  const Json exact = shell.json(analyze)["positions"][0]["exact"];
  CHECK(exact["value"] == 1);
  CHECK(exact["moves"] == Json{{"2", 1}, {"5", 0}, {"6", -1}, {"7", -1}, {"8", -1}});
  CHECK_THAT(shell.run(analyze).out,
             contains("X plays 2") && contains("| draw ") && contains(" to 1000 "));
  CHECK(shell.json("analyze moves=4453")["positions"][0]["exact"]["moves"].size() == 7);
  CHECK(shell.json("analyze game.width=8 game.height=7 agent=uct")["positions"][0]["exact"]
            .is_null());
  CHECK(
      shell.json(std::string("analyze") + kLatePosition)["positions"][0]["exact"]["moves"].size() ==
      7);
}

TEST_CASE("analyze refuses trees that it cannot write") {
  const Shell shell;
  shell.write("two", "44\n45\n");
  shell.check_refused("analyze html=page.html positions=two", "one position, not 2");
  shell.check_refused("analyze html=page.html agent=policy", "grows a tree");
  shell.check_refused("analyze html=page.html agent.simulations=2001", "at most 2000");
  shell.check_refused("analyze export=trees.csv", ".json or .safetensors");
  shell.check_refused("analyze game=go agent=uct exact=always", "no solver");
  shell.check_refused("probe agent=policy", "has no budget of simulations");
}

TEST_CASE("probe measures out to ten times the budget, and report draws it") {
  const Shell shell;
  const Json result = shell.json(
      "probe data.test=40 data.validation=400 agent.simulations=3 "
      "budgets=[0,1,10] hydra.run.dir=run");
  CHECK(result["examined"] < result["positions"].get<int>());  // Lost positions are in it too.
  const Json& rows = result["rows"];
  REQUIRE(rows.size() == 6);
  CHECK(rows[2]["simulations"] == 30);
  CHECK(rows[2]["mean_depth"] > rows[1]["mean_depth"].get<double>());
  CHECK(rows[2]["probe_r2"] > 0.5);
  CHECK(rows[5]["agent"] == "puct");
  CHECK(rows[5]["probe_r2"].is_null());
  CHECK_THAT(shell.run("report run hydra.run.dir=report").out, contains("Refuting %"));
  for (const char* figure :
       {"accuracy", "mean_depth", "width", "best_share", "refutation_share", "probe_r2"}) {
    CHECK_THAT(shell.read(fmt::format("report/probe-{}-by-simulations.svg", figure)),
               contains("mctsnet"));
  }
}

}  // namespace
}  // namespace mctsnet
