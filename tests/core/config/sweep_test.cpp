#include "core/config/sweep.h"

#include "core/strings.h"
#include "tests/core/config/config_folder.h"
#include "tests/support/catch.h"

namespace mctsnet {
namespace {

// Spaces between a job's overrides, bars between jobs.
std::string jobs_of(const ConfigRequest& request) {
  std::vector<std::string> jobs;
  for (const auto& overrides : expand_sweep(request)) jobs.push_back(detail::join(overrides, " "));
  return detail::join(jobs, " | ");
}

TEST_CASE("a sweep is a product with the rightmost key fastest") {
  const ConfigFolder folder;
  CHECK(jobs_of(folder.request("train", {"agent@a=x,y", "~game", "+k=1,2"})) ==
        "agent@a=x ~game +k=1 | agent@a=x ~game +k=2 | agent@a=y ~game +k=1 | "
        "agent@a=y ~game +k=2");
  CHECK(expand_sweep(folder.request("train")) == std::vector<std::vector<std::string>>(1));
  CHECK(jobs_of(folder.request("train", {"k=1,2", "k=3"})) == "k=3");
}

TEST_CASE("a sweep lists its values") {
  const ConfigFolder folder;
  const auto [edit, jobs] = GENERATE(table<std::string, std::string>({
      {"k=choice(a, 'b,c')", "k=a | k='b,c'"},
      {"k=[1,2], {a:1},${oc.env:A,b}", "k=[1,2] | k={a:1} | k=${oc.env:A,b}"},
      {"k=range(3)", "k=0 | k=1 | k=2"},
      {"k=range(5,0,-2)", "k=5 | k=3 | k=1"},
      {"k=range(4,step=2)", "k=0 | k=2"},
      {"k=range(start=1,stop=3)", "k=1 | k=2"},
      {"k=range(0,0.4,0.1)", "k=0.0 | k=0.1 | k=0.2 | k=0.3"},
      {"k=range(1e-5,3e-5,1e-5)", "k=1e-05 | k=2e-05"},
      {"game=glob(*)", "game=connect4 | game=hex"},
      {"agent/backup=glob([g*,mlp],exclude=gru)", "agent/backup=gated | agent/backup=mlp"},
  }));
  CHECK(jobs_of(folder.request("train", {edit})) == jobs);
}

TEST_CASE("a sweep may come from a file and yields to the command line") {
  const ConfigFolder folder;
  folder.write("main.yaml", "defaults:\n- game: ???\nseed: 0\n");
  folder.write("experiment/grid.yaml", R"(# @package _global_
hydra:
  sweeper:
    params:
      game: glob(*)
      seed: range(2)
)");
  CHECK(jobs_of(folder.request("main", {"+experiment=grid", "seed=9"})) ==
        "game=connect4 seed=9 +experiment=grid | game=hex seed=9 +experiment=grid");
  const auto jobs = expand_sweep(folder.request("main", {"+experiment=grid"}));
  REQUIRE(jobs.size() == 4);
  CHECK(json_of(folder.job("main", jobs[3])) == "{'game':{'size':5},'seed':1}");

  folder.write("main.yaml", "hydra:\n  sweeper:\n    params:\n      seed: [1, 2]\n");
  CHECK_THROWS_WITH(expand_sweep(folder.request("main")), contains("main.yaml:4: the sweep over"));
}

TEST_CASE("a sweep may vary the option that brings in a chosen group") {
  const ConfigFolder folder;
  const auto jobs =
      expand_sweep(folder.request("arena", {"agent@b=net,net_gated", "agent/backup@b.backup=mlp"}));
  REQUIRE(jobs.size() == 2);
  CHECK(json_of(folder.job("arena", jobs[1])["b"]) == "{'backup':{'rule':'mlp'},'sims':6}");
}

TEST_CASE("a bad sweep is refused") {
  const ConfigFolder folder;
  const auto [edit, message] = GENERATE(table<std::string, std::string>({
      {"k=range(0,1,0)", "cannot be 0"},
      {"k=range(3,1)", "the range is empty"},
      {"k=range(a)", "needs finite numbers"},
      {"k=range(1,2,3,4)", "expected range("},
      {"k=range(0,1,1e-30)", "more than 17 digits"},
      {"k=range(1000000000000)", "limit of 10000 jobs"},
      {"k=range(5001)", "limit of 10000 jobs"},
      {"k=choice()", "needs an argument"},
      {"k=choice(range(3))", "inside a function"},
      {"k=glob(*)", "no config group 'k'"},
      {"game=glob(z*)", "no option matches"},
      {"~k=1,2", "cannot be swept"},
      {"hydra.run.dir=a,b", "cannot be swept"},
  }));
  CAPTURE(edit);
  CHECK_THROWS_WITH(expand_sweep(folder.request("train", {"seed=0,1", edit})), contains(message));
}

}  // namespace
}  // namespace mctsnet
