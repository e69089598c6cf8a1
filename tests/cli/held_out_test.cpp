// A figure that is called held out rests on nothing that the model was trained on.

#include "core/safetensors.h"
#include "tests/cli/program.h"

namespace mctsnet {
namespace {

constexpr const char* kExhaustive =
    "train +experiment=smoke game=tictactoe agent=policy data=exhaustive ";

TEST_CASE("a share of an exhaustive set is trained on without its symmetries") {
  const Shell shell;
  const std::string train = std::string(kExhaustive) + "data.share=0.2 ";
  shell.json(train + "hydra.run.dir=default");
  shell.json(train + "trainer.symmetries=false hydra.run.dir=without");
  CHECK(shell.same_bytes("default/model.safetensors", "without/model.safetensors"));
  shell.check_refused(train + "trainer.symmetries=true", "holds out");
}

TEST_CASE("the usual test leaves out what an exhaustive set has trained on") {
  const Shell shell;
  const std::string measure = "accuracy game=tictactoe agent=policy agent.checkpoint=";
  shell.json(std::string(kExhaustive) + "data.share=0.5 hydra.run.dir=half");
  shell.json(std::string(kExhaustive) + "hydra.run.dir=whole");
  const Json half = shell.json(measure + "half");
  const Json whole = shell.json(measure + "whole");
  CHECK(half["held_out"] == true);
  CHECK(whole["held_out"] == false);
  CHECK(half["positions"].get<double>() / whole["positions"].get<double>() ==
        Approx(0.5).margin(0.2));
  CHECK_THAT(shell.run(measure + "whole").out, contains("Training accuracy"));

  shell.write("copy.safetensors", shell.read("half/model.safetensors"));
  CHECK(shell.json(measure + "copy.safetensors")["positions"] == half["positions"]);
  shell.json(std::string(kExhaustive) + "data.share=0.2 init=whole hydra.run.dir=heir");
  CHECK(shell.json(measure + "heir")["held_out"] == false);
  shell.json(
      "train +experiment=smoke game=tictactoe agent=puct trainer=selfplay trainer.steps=1 "
      "trainer.round.games=2 trainer.ladder.simulations=[] hydra.run.dir=played");
  CHECK(shell.json(measure + "played")["held_out"] == false);
}

TEST_CASE("the copies of a game record stay in one split") {
  const Shell shell;
  const std::string game = "(;SZ[5]KM[7.5]RE[B+R];B[bb];W[cc];B[dc];W[cd])";
  const std::string mirrored = "(;SZ[5]KM[7.5]RE[B+R];B[db];W[cc];B[bc];W[cd])";
  const std::string other = "(;SZ[5]KM[7.5]RE[W+R];B[aa];W[cc];B[ee])";
  shell.write("games.sgf", game + mirrored + game + other);
  shell.json(
      "train +experiment=smoke game=go game.size=5 agent=policy positions=games.sgf "
      "trainer.steps=1");
  for (const auto& entry : std::filesystem::directory_iterator(shell / "cache")) {
    if (entry.path().extension() != ".safetensors") continue;
    const bool is_train = entry.path().filename().string().find("train") != std::string::npos;
    const Safetensors set = read_safetensors(entry.path(), {"mctsnet data set", 1});
    CHECK(set.arrays.at("exact").shape.at(0) == (is_train ? 3 * 4 : 3));
  }
}

TEST_CASE("accuracy on the training set is not called validation") {
  const Ending ending = Shell().run(std::string(kExhaustive) + "-m seed=0,1");
  CHECK_THAT(ending.out, contains("Training accuracy") && !contains("Validation"));
}

TEST_CASE("agreement with records leaves out the games that the model was trained on") {
  const Shell shell;
  const std::string go = " game=go game.size=5 positions=games ";
  // Only the second is held out, and only it has three moves.
  shell.write("games/all.sgf",
              "(;SZ[5]RE[B+R];B[cc];W[bb])(;SZ[5]RE[W+R];B[bb];W[cc];B[dd])"
              "(;SZ[5]RE[B+R];B[aa];W[cc])");
  shell.json("train +experiment=smoke agent=policy trainer.steps=2 hydra.run.dir=run" + go);
  std::filesystem::copy(shell.path() / "run/model.safetensors", shell.path() / "moved");
  const std::string measure =
      "accuracy agent=policy agent.checkpoint=moved hydra.run.dir=test" + go;
  const Ending ending = shell.run(measure);
  CHECK_THAT(ending.out, contains("less the 2 that the model was trained on"));
  const std::vector<Json> positions = shell.lines("test/positions.jsonl");
  REQUIRE(positions.size() == 3);
  CHECK(positions[2]["best"] == Json::array({"D2"}));

  // Further training on the one that was held out leaves none.
  shell.write("second.sgf", "(;SZ[5]RE[W+R];B[bb];W[cc];B[dd])");
  shell.json(
      "train +experiment=smoke agent=policy trainer.steps=2 game=go game.size=5 "
      "positions=second.sgf init=moved hydra.run.dir=further");
  shell.check_refused("accuracy agent=policy agent.checkpoint=further" + go, "trained on all");

  // Of an agent that has seen none, the test has every other game.
  const Json all = shell.json("accuracy agent=random" + go);
  CHECK(all["against"] == "records");
  CHECK(all["positions"] == 4);
  CHECK(all["random_floor"].get<double>() == Approx(((1.0 / 26) + (1.0 / 25)) / 2));
}

}  // namespace
}  // namespace mctsnet
