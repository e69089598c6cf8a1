// KataGo as the teacher, with a script in its place. tests/python/test_katago.py has the real one.

#include <cstring>

#include "core/safetensors.h"
#include "tests/cli/program.h"

namespace mctsnet {
namespace {

const std::string kKataGo =
    " game=go game.size=3 data=katago data.command=./engine data.model=network threads=1 ";

/// It likes the passes as much as all nine points, thinks that Black wins 3 games in 4, and meets
/// `fault` at its tenth question.
void write_katago(const Shell& shell, const std::string& fault = ":") {
  shell.write("network", "weights");
  const auto file = shell.write("engine", fmt::format(R"(#!/bin/sh
asked=0
while read -r query; do
  asked=$((asked + 1))
  if [ $asked = 10 ]; then {}; fi
  echo "$query" >>queries
  echo '{{"id":"'$asked'","warning":"an old network","field":"rules"}}'
  echo '{{"id":"'$asked'","moveInfos":[],"rootInfo":{{"winrate":0.75}},"later":0,'\
    '"policy":[0.05,0.05,0.05,0.05,0.05,0.05,0.05,0.05,0.05,0.45]}}'
done
)",
                                                      fault));
  std::filesystem::permissions(file, std::filesystem::perms::owner_all);
}

/// An array of the data set that a run of `data` has made.
std::vector<float> stored(const Shell& shell, const Json& made, const std::string& name) {
  const std::string bytes =
      read_safetensors(shell.path() / made["file"].get<std::string>(), {"mctsnet data set"})
          .arrays[name]
          .bytes;
  std::vector<float> numbers(bytes.size() / sizeof(float));
  std::memcpy(numbers.data(), bytes.data(), bytes.size());
  return numbers;
}

TEST_CASE("KataGo labels each move of a recorded game, which needs no result") {
  const Shell shell;
  write_katago(shell);
  shell.write("game.sgf", "(;SZ[3]AB[aa];W[bb];B[];W[cc])");
  const Json made = shell.json("data positions=game.sgf" + kKataGo);
  CHECK(made["examples"] == 3);

  const Json last = shell.lines("queries").back();
  CHECK(last["initialStones"] == Json::parse(R"([["B", "A3"]])"));
  CHECK(last["initialPlayer"] == "W");
  CHECK(last["moves"] == Json::parse(R"([["W", "B2"], ["B", "pass"]])"));
  CHECK(last["komi"] == 7.5);
  CHECK(last["rules"]["ko"] == "POSITIONAL");

  CHECK(stored(shell, made, "values") == std::vector{0.5F, -0.5F, 0.5F, -0.5F, 0.5F, -0.5F});
  CHECK(stored(shell, made, "policy")[0] == 0);
  CHECK(stored(shell, made, "policy")[9] == Approx(9.0 / 17));
}

TEST_CASE("a KataGo that fails says why, and its labels so far are not made again") {
  const auto [fault, reason] = GENERATE(table<std::string, std::string>(
      {{"sleep 600", "no answer within data.timeout=3"},
       {"exit 3", "exited with status 3"},
       {R"(echo '{"error":"no such rules"}')", "no such rules"},
       {"echo Segmentation fault", "its answer"},
       {R"(echo '{"id":"10","moveInfos":[],"policy":[1]}')", "is not of this board"}}));
  const std::string command = "data data.train=30" + kKataGo;
  const Shell whole;
  write_katago(whole);
  const Json made = whole.json(command);

  const Shell shell;
  write_katago(shell, fault);
  const Ending ending = shell.run(command + (fault == "sleep 600" ? "data.timeout=3" : ""));
  CHECK(ending.status == 1);
  CHECK_THAT(ending.err, contains(reason) && contains("the 9 labels so far are kept"));

  write_katago(shell);
  shell.write("queries", "");
  CHECK(stored(shell, shell.json(command), "policy") == stored(whole, made, "policy"));
  CHECK(shell.lines("queries").size() == whole.lines("queries").size() - 9);
}

TEST_CASE("a missing KataGo is named, and none is needed for what is cached") {
  const Shell shell;
  write_katago(shell);
  shell.json("data data.train=10" + kKataGo);
  std::filesystem::remove(shell.path() / "engine");
  CHECK(shell.json("data data.train=10" + kKataGo)["examples"] == 10);
  const Ending ending = shell.run("data data.train=100" + kKataGo);
  CHECK(ending.status == 2);
  CHECK_THAT(ending.err, contains("data.command: cannot start './engine'"));
  shell.check_refused("data game=go data=katago", "data.model");
  shell.check_refused("data data=katago data.model=network", "needs game=go");
}

TEST_CASE("without a solver, accuracy and probe are agreement with the teacher") {
  const Shell shell;
  write_katago(shell);
  const std::string sizes = " data.train=100 data.validation=10 data.test=10" + kKataGo;
  shell.json("train agent=puct network.blocks=1 trainer.steps=30 hydra.run.dir=run" + sizes);
  const std::string measure = "accuracy agent=policy agent.checkpoint=run" + sizes;
  const Json result = shell.json(measure);
  CHECK(result["against"] == "teacher");
  CHECK(result["accuracy"] == 1);  // It has learned to pass.
  CHECK_THAT(shell.run(measure).out, contains("agreement with the teacher, KataGo"));
  const Json probed = shell.json("probe agent=puct agent.checkpoint=run budgets=[0]" + sizes);
  CHECK(probed["against"] == "teacher");
  CHECK(probed["rows"][0]["refutation_share"].is_null());
}

}  // namespace
}  // namespace mctsnet
