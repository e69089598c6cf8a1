// World models, value nets and policy nets, each against the truth and inside the planners.

#include "tests/cli/program.h"

namespace mctsnet {
namespace {

TEST_CASE("a world model learns the rules and every planner can use it", "[slow]") {
  const Shell shell;
  shell.json("train +experiment=world_model trainer.steps=400 hydra.run.dir=world");
  const Json rates = shell.json("fidelity game=tictactoe data=exhaustive checkpoint=world");
  CHECK(rates["seen"]["whole_transition"] == Json{{"rate", 1}, {"count", 16'167}});
  CHECK(rates["unseen"]["board"]["count"] == 0);

  // With a perfect model, every search does just what it does by the rules.
  shell.json(
      "train +experiment=smoke game=tictactoe trainer.search.simulations=3 agent.model=world "
      "hydra.run.dir=imagined");
  shell.json(
      "train +experiment=smoke game=tictactoe trainer.search.simulations=3 hydra.run.dir=nets");
  CHECK(shell.same_bytes("imagined/tower.safetensors", "nets/tower.safetensors"));
  for (const std::string agent :
       {"minimax", "uct agent.leaves=network agent.checkpoint=nets", "puct agent.checkpoint=nets",
        "mctsnet agent.checkpoint=imagined"}) {
    const std::string analyze = "analyze game=tictactoe moves=04 agent=" + agent;
    INFO(agent);
    CHECK(shell.json(analyze + " agent.model=world")["positions"] ==
          shell.json(analyze)["positions"]);
  }
  shell.check_refused("analyze game=tictactoe agent.checkpoint=world", "holds a world model");
  shell.check_refused("analyze game=tictactoe agent=uct agent.model=nets", "no world model");
}

TEST_CASE("an untrained world model misleads the planners but does not stop them", "[slow]") {
  const Shell shell;
  const std::string game =
      GENERATE(" game=gridworld game.size=4 ", " game=connect4 game.width=4 game.height=4 ");
  const std::string train = "train +experiment=smoke trainer.steps=2" + game;
  shell.json(train + "trainer=world_model hydra.run.dir=world");
  shell.json(train + "hydra.run.dir=nets");
  CHECK(shell.json("fidelity checkpoint=world" + game)["unseen"]["whole_transition"]["rate"] < 0.5);
  for (const std::string agent : {"minimax a.depth=3", "uct a.simulations=10",
                                  "puct a.checkpoint=nets", "mctsnet a.checkpoint=nets"}) {
    INFO(agent);
    CHECK(shell.json(fmt::format("arena games=2 agent@b=random a.model=world agent@a={} {}", agent,
                                 game))["games"] == 2);
  }
}

TEST_CASE("a value net and a policy net are separate and serve PUCT together", "[slow]") {
  const Shell shell;
  shell.json("train +experiment=value_net data.share=0.3 trainer.steps=300 hydra.run.dir=value");
  shell.json("train +experiment=policy_net trainer.steps=50 hydra.run.dir=policy");
  const Json rates = shell.json("fidelity game=tictactoe checkpoint=value");
  CHECK(rates["seen"]["value_class"] == Json{{"rate", 1}, {"count", 1356}});
  CHECK(rates["unseen"]["value_class"]["count"] == 4520 - 1356);
  CHECK(rates["unseen"]["value_class"]["rate"] < 0.97);
  CHECK_FALSE(rates["seen"].contains("top_move"));

  const std::string puct = "analyze game=tictactoe agent=puct agent.checkpoint=policy ";
  shell.check_refused(puct, "no value head");
  const std::string unsearched =
      puct + "agent.value_checkpoint=value agent.simulations=0 moves=01 ";
  const double expected = shell.json(unsearched)["positions"][0]["value"];
  const double likeliest =
      shell.json(unsearched + "agent.value_reading=class")["positions"][0]["value"];
  CHECK(likeliest == std::round(likeliest));
  CHECK(std::abs(expected - likeliest) < 1);
}

TEST_CASE("the bitboard MLP is traced and goes through JSON unchanged") {
  const Shell shell;
  shell.json("train +experiment=bitboard_mlp trainer.steps=20 hydra.run.dir=mlp");
  CHECK(shell.json("export game=tictactoe checkpoint=mlp")["weights"] ==
        (19 * 32) + (2 * 33 * 32) + (33 * 9));
  const std::string analyze =
      "analyze game=tictactoe moves=4 agent=policy trace=true agent.checkpoint=";
  const Json seen = shell.json(analyze + "mlp");
  std::vector<std::size_t> widths;
  for (const Json& layer : seen["positions"][0]["layers"])
    widths.push_back(layer["activations"].size());
  CHECK(widths == std::vector<std::size_t>{18, 32, 32, 32, 9});
  CHECK(seen["positions"][0]["value"].is_null());

  // The only input that is on is the opponent's centre, so the first layer can be checked by hand.
  Json weights = Json::parse(shell.read("weights.json"));
  for (int unit = 0; unit < 32; ++unit) {
    const double sum = weights["tensors"]["tower.hidden.0.weight"][unit][9 + 4].get<double>() +
                       weights["tensors"]["tower.hidden.0.bias"][unit].get<double>();
    CHECK(seen["positions"][0]["layers"][1]["activations"][unit].get<double>() ==
          Approx(std::max(sum, 0.0)).margin(1e-6));
  }
  shell.write("saved.json", "\xEF\xBB\xBF" + weights.dump(2));
  CHECK(shell.json(analyze + "saved.json")["positions"] == seen["positions"]);
  weights["tensors"]["tower.policy.weight"][3].erase(0);
  shell.write("ragged.json", weights.dump());
  shell.check_refused(analyze + "ragged.json", "'tower.policy.weight' is not a rectangular");
  shell.check_refused("export game=tictactoe checkpoint=mlp", "exists already");
}

TEST_CASE("training stops at the loss that was asked for") {
  const Shell shell;
  const Json result = shell.json(
      "train +experiment=policy_net trainer.checkpoint_every=10 trainer.tower.stop_at_loss=0.4");
  CHECK(result["training_loss"].get<double>() <= 0.4);
  CHECK(result["step"] < 500);
}

TEST_CASE("the published node counts are reproduced and a shallow search can be beaten") {
  const Shell shell;
  std::string counts;
  const Json table = shell.json("reproduce table=alpha_beta output=paper");
  for (const Json& row : table["rows"])
    counts += row["nodes"].dump() + "/" + row["cutoffs"].dump() + " ";
  CHECK(counts == "294777/0 18194/13640 3829/2844 ");
  CHECK_THAT(shell.read("paper/alpha_beta.md"), contains("18194"));
  shell.check_refused("reproduce table=tictactoe quick=true output=paper", "from a full run");
  CHECK_FALSE(std::filesystem::exists(shell / "paper/counts.md"));
  for (int run = 0; run < 2; ++run)
    shell.json("reproduce table=alpha_beta quick=true output=quick");

  CHECK(shell.json("exploitability agent=perfect")["beatable"] == false);
  const Json seat = shell.json("exploitability agent=minimax agent.depth=2")["seats"][0];
  CHECK(seat["can_win"] == true);
  const Json end =
      shell.json("solve game=tictactoe", {"moves='" + seat["line"].get<std::string>() + "'"});
  CHECK(end["positions"][0]["value"] == -1);
  CHECK(end["positions"][0]["best"].empty());
}

}  // namespace
}  // namespace mctsnet
