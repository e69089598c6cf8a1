#include "core/config/compose.h"

#include "tests/core/config/config_folder.h"
#include "tests/support/catch.h"

namespace mctsnet {
namespace {

TEST_CASE("compose merges the defaults tree in order") {
  const ConfigFolder folder;
  CHECK(json_of(folder.job("train")) ==
        "{'seed':0,'game':{'width':7},'agent':{'backup':{'rule':'gru'},'sims':5},'steps':10}");
  CHECK(json_of(folder.job_from("defaults: [common]\nseed: 1")) == "{'seed':1}");
  CHECK(json_of(folder.job_from("defaults: [_self_, common]\nseed: 1")) == "{'seed':0}");

  folder.write("base.yaml", "m: {a: 1, b: 2}\nl: [1, 2]\nkept: 3\n");
  CHECK(json_of(folder.job_from("defaults: [base]\nm: {c: 4, a: 5}\nl: [6]\nkept: ???")) ==
        "{'m':{'a':5,'b':2,'c':4},'l':[6],'kept':3}");
  CHECK_THROWS_WITH(folder.job_from("defaults: [base]\nm: [1]"),
                    contains("main.yaml:2: cannot merge a list into 'm'"));
}

TEST_CASE("compose lets the command line choose options") {
  const ConfigFolder folder;
  const auto agent = [&](std::vector<std::string> overrides) {
    return json_of(folder.job("train", std::move(overrides))["agent"]);
  };
  CHECK(agent({"agent.c=2", "agent=puct"}) == "{'c':2}");
  CHECK(agent({"agent/backup=mlp"}) == "{'backup':{'rule':'mlp'},'sims':5}");
  CHECK(agent({"agent=net_gated"}) == "{'backup':{'rule':'gated'},'sims':6}");
  CHECK(agent({"agent=net_gated", "agent/backup=mlp"}) == "{'backup':{'rule':'mlp'},'sims':6}");
  CHECK(agent({"~agent/backup"}) == "{'sims':5}");
  CHECK(agent({"agent=[puct,net]", "~agent/backup=gru"}) == "{'c':1.5,'sims':5}");
}

TEST_CASE("compose puts one group under several packages") {
  const ConfigFolder folder;
  CHECK(json_of(folder.job("arena", {"agent@b=net_gated", "agent/backup@a.backup=mlp"})) ==
        "{'a':{'backup':{'rule':'mlp'},'sims':5},'b':{'backup':{'rule':'gated'},'sims':6},"
        "'rivals':{'best':{'c':1.5}}}");
  CHECK_THROWS_WITH(folder.job("arena", {"agent=puct"}), contains("it has agent@a, agent@b"));
}

TEST_CASE("compose places a file by its entry or else its header or else its group") {
  const ConfigFolder folder;
  folder.write("game/moved.yaml", "# @package x.y\ndefaults: [/agent: puct]\nk: 1\n");
  folder.write("game/mixed.yaml", "defaults: [/common@_here_, /agent@_global_.z: puct]\n");
  CHECK(json_of(folder.job_from("defaults: [game: moved]")) ==
        "{'x':{'y':{'agent':{'c':1.5},'k':1}}}");
  CHECK(json_of(folder.job_from("defaults: [game@q: moved]")) == "{'q':{'agent':{'c':1.5},'k':1}}");
  CHECK(json_of(folder.job_from("defaults: [game/mixed]")) == "{'game':{'seed':0},'z':{'c':1.5}}");
}

TEST_CASE("compose ranks an experiment above the files and below the command line") {
  const ConfigFolder folder;
  CHECK(json_of(folder.job("train", {"+experiment=smoke", "~agent"})) ==
        "{'seed':0,'game':{'size':5},'steps':1}");
  CHECK(json_of(folder.job("train", {"steps=2", "game=connect4", "+experiment=smoke", "~agent"})) ==
        "{'seed':0,'game':{'width':7},'steps':2}");
  CHECK_THROWS_WITH(folder.job_from("defaults: [experiment: smoke, game: connect4]"),
                    contains("smoke.yaml:2: an override must come after its group"));
}

TEST_CASE("compose handles null and optional and required groups") {
  const ConfigFolder folder;
  CHECK(json_of(folder.job_from("defaults: [game: null, optional agent: absent]")) == "{}");
  CHECK(json_of(folder.job("main", {"game=hex"})) == "{'game':{'size':5}}");
  CHECK_THROWS_WITH(folder.job("main", {"agent=pcut"}), contains("did you mean 'puct'?"));
  CHECK_THROWS_WITH(folder.job_from("defaults:\n- game: ???"),
                    contains("main.yaml:2: 'game' must be chosen, with game=OPTION"));
  CHECK(json_of(folder.job("main", {"game=hex"})) == "{'game':{'size':5}}");
}

TEST_CASE("an option may be named after the final choices of other groups") {
  const ConfigFolder folder;
  folder.write("pair/hex_puct.yaml", "x: 1");
  CHECK_FALSE(
      folder
          .job_from("defaults:\n- optional pair: ${game}_${agent}\n- game: connect4\n- agent: puct")
          .has("pair"));
  CHECK(folder.job("main", {"game=hex"})["pair"]["x"].integer(0, 9) == 1);
  CHECK_FALSE(folder.job("main", {"game=hex", "~pair"}).has("pair"));
  CHECK_FALSE(folder.job("main", {"game=hex", "~agent"}).has("pair"));
}

TEST_CASE("compose names a bad choice") {
  const ConfigFolder folder;
  const auto [edit, message] = GENERATE(table<std::string, std::string>({
      {"game=conect4", "no option 'conect4'; did you mean 'connect4'? (options: connect4, hex)"},
      {"gmae=hex", "no key 'gmae'; did you mean 'game'?"},
      {"agent/bakcup=mlp", "no config group 'agent/bakcup'; did you mean 'agent/backup'?"},
      {"agent.backup=mlp", "write agent/backup=mlp"},
      {"experiment=smoke", "+experiment=OPTION appends it"},
      {"+game=hex", "'game' is already in the defaults list"},
      {"++game=hex", "not ++"},
      {"game=null", "~game leaves the group out"},
      {"~game=hex", "another option: connect4"},
      {"~experiment", "no 'experiment' to delete"},
      {"game=hex,connect4", "add -m"},
  }));
  CAPTURE(edit);
  CHECK_THROWS_WITH(folder.job("train", {edit}), contains(message));
}

TEST_CASE("compose names a bad defaults list") {
  const ConfigFolder folder;
  const auto [list, message] = GENERATE(table<std::string, std::string>({
      {"[comon]", "did you mean 'common'?"},
      {"[main]", "a cycle of defaults"},
      {"[_self_, _self_]", "a second _self_"},
      {"[override game: hex, common]", "only _self_ may follow"},
      {"[override game: hex]", "no 'game' to change"},
      {"[override hydra/sweeper: optuna]", "only hydra/launcher is supported"},
      {"[overide game: hex]", "got 'overide'"},
      {"[game: '${agent}']", "'${agent}' must name a group of the defaults list"},
      {"[game@_group_: hex]", "'_group_' is not supported"},
      {"[../common]", "'..' is not supported"},
      {"[{game: hex, agent: puct}]", "a single 'group: option'"},
      {"{game: hex}", "must be a list"},
  }));
  CAPTURE(list);
  CHECK_THROWS_WITH(folder.job_from("\ndefaults: " + list),
                    contains("main.yaml:2: ") && contains(message));
}

TEST_CASE("compose bounds the number of included files") {
  const ConfigFolder folder;
  for (int level = 0; level < 12; ++level) {
    folder.write(fmt::format("f{}.yaml", level), fmt::format("defaults: [f{0}, f{0}]", level + 1));
  }
  folder.write("f12.yaml", "");
  CHECK_THROWS_WITH(folder.job("f0"), contains("limit of 1000 included files"));
}

TEST_CASE("compose searches folders in order") {
  const ConfigFolder folder;
  const ScratchFolder extra;
  extra.write("game/hex.yaml", "size: 11\n");
  extra.write("game/go.yml", "komi: 7\n");
  extra.write("game/._go.yaml", "");
  extra.write("steps/notes.txt", "No options, so no group.");
  ConfigRequest request{{folder.path(), extra.path()}, "train.yaml", {"game=hex", "steps=3"}};
  CHECK(json_of(compose(request).job["game"]) == "{'size':5}");
  request.overrides = {"game=go"};
  CHECK(json_of(compose(request).job["game"]) == "{'komi':7}");
  CHECK(Json(list_groups(request.search_path)).dump() ==
        R"([["agent",["net","net_gated","puct"]],["agent/backup",["gated","gru","mlp"]],)"
        R"(["experiment",["smoke"]],["game",["connect4","go","hex"]]])");

  extra.write("game/go.yaml", "");
  CHECK_THROWS_WITH(compose(request), contains("keep one"));
  CHECK_THROWS_WITH(folder.job("trian"), contains("did you mean 'train'?"));
  CHECK_THROWS_WITH(list_groups({folder / "absent"}), contains("no such config folder"));
}

TEST_CASE("compose keeps where each value was set") {
  const Config job = ConfigFolder().job("train", {"steps=many"});
  CHECK_THROWS_WITH(job["agent"]["sims"].integer(9, 9), contains("agent/net.yaml:2)"));
  CHECK_THROWS_WITH(job["steps"].integer(0, 9), contains("(set in override 'steps=many')"));
}

TEST_CASE("compose gives the hydra node apart from the job") {
  const ConfigFolder folder;
  ConfigRequest request = folder.request("train");
  request.job_number = 3;
  const ComposedConfig plain = compose(request);
  CHECK_FALSE(plain.job.has("hydra"));
  CHECK((plain.run_dir_is_default && plain.sweep_dir_is_default));
  const std::string run_dir = plain.hydra["run"]["dir"].text();
  CHECK(run_dir.size() == std::string("outputs/2000-01-01/00-00-00").size());
  CHECK(plain.hydra["sweep"]["dir"].text() == "multirun" + run_dir.substr(7));
  CHECK(plain.hydra["sweep"]["subdir"].text() == "3");

  const ComposedConfig moved = compose(folder.request(
      "train", {"steps=2", "seed=4", "hydra.run.dir=lr=1/${seed}/${hydra.job.override_dirname}"}));
  CHECK(moved.hydra["run"]["dir"].path() == "lr=1/4/seed=4,steps=2");
  CHECK((!moved.run_dir_is_default && moved.sweep_dir_is_default));

  CHECK_THROWS_WITH(
      folder.job_from("hydra:\n  run:\n    dri: x"),
      contains("main.yaml:3: 'hydra.run.dri' is unsupported; 'hydra.run' has only dir"));
  CHECK_THROWS_AS(folder.job("train", {"~hydra"}), InputError);
  CHECK_THROWS_AS(folder.job("train", {"hydra=3"}), InputError);
}

TEST_CASE("show_config prints the job or one package") {
  const ConfigFolder folder;
  folder.write("main.yaml", "a: 1\nm:\n  b: ${a}\n  c: ???\n");
  const ConfigRequest request = folder.request("main");
  CHECK(show_config(request, false) == "a: 1\nm:\n  b: ${a}\n  c: ???\n");
  CHECK(show_config(request, true, "m") == "# @package m\nb: 1\nc: ???\n");
  CHECK(show_config(request, true, "m.b") == "1\n");
  CHECK_THROWS_WITH(show_config(request, true, "m.z"), contains("no key 'm.z'"));
}

TEST_CASE("a saved config composes again with further overrides") {
  const ScratchFolder run;
  const Config first = ConfigFolder().job("train", {"+tag='007'", R"(+raw=\${x})", "~game"});
  run.write(".hydra/config.yaml", to_yaml(first));
  CHECK(
      json_of(compose({{run / ".hydra"}, "config", {"steps=20"}}).job) ==
      "{'seed':0,'agent':{'backup':{'rule':'gru'},'sims':5},'steps':20,'tag':'007','raw':'${x}'}");
}

}  // namespace
}  // namespace mctsnet
