#include "tests/core/config/config_folder.h"
#include "tests/support/catch.h"

namespace mctsnet {
namespace {

TEST_CASE("YAML files as people save them equal clean ones") {
  const ConfigFolder folder;
  const std::string saved = GENERATE(
      as<std::string>(), "# @package p\na: true\nb: 1000\n",
      "\xEF\xBB\xBF# @package p\r\na: True\r\nb: 1_000\r\n", "---\n# @package p\na: yes\nb: 1000",
      "# A note.\n\n#@package p\n---\na: on # Why.\n\t\nb:\t1000\n...\n",
      "# @package p\n{a: TRUE, 'b': +1000}\n---\n");
  CAPTURE(saved);
  folder.write("mes données/x.yml", saved);
  CHECK(to_yaml(compose({.search_path = {folder / "mes données"}, .name = "x"}).job) ==
        "p:\n  a: true\n  b: 1000\n");
}

TEST_CASE("YAML scalars get their types") {
  CHECK(json_of(Config::from_yaml("[y, n, 010, 1e6, 1., ~, 'null', '1', !!str 2, 1:30, Off]")) ==
        "['y','n','010',1000000.0,1.0,null,'null','1','2','1:30',false]");
  CHECK(json_of(Config::from_yaml("a: |\n  one\n  two\nb: >\n  x\n  y\n")) ==
        R"({'a':'one\ntwo\n','b':'x y\n'})");
  CHECK(json_of(Config::from_yaml("# Nothing.\n")) == "{}");
}

TEST_CASE("YAML anchors and merge keys are expanded") {
  const Config config = Config::from_yaml(
      "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}\nd: *b\ne: {'<<': 1}");
  CHECK(json_of(config["c"]) == "{'y':1,'z':2,'x':3}");
  CHECK(json_of(config["d"]) == "{'y':2,'z':2}");
  CHECK(json_of(config["e"]) == "{'<<':1}");
}

TEST_CASE("YAML faults are reported with file and line and cause") {
  const ConfigFolder folder;
  const auto [yaml, message] = GENERATE(table<std::string, std::string>({
      {"a: 1\nb: 2\na: 3\n", "main.yaml:3: duplicate key 'a', first set in"},
      {"a:\n\tb: 1\n", "main.yaml:2: a tab"},
      {"a: 1\nb: &b [*b]\n", "main.yaml:2: a cycle"},
      {"a: *nowhere\n", "main.yaml:1: invalid YAML"},
      {"a: 1\nb: 'open\nc: 2\n", "main.yaml:2: invalid YAML: a quote"},
      {"a: 1\nb: [1, 2\n", "main.yaml:2: invalid YAML"},
      {"a: 1\n b: 2\n", "main.yaml:2: invalid YAML"},
      {"a: 1\n---\nb: 2\n", "main.yaml:3: expected a single YAML document"},
      {",\n", "main.yaml:1: expected a single YAML document"},
      {"a: !custom 1\n", "main.yaml:1: the YAML tag '!custom' is not supported"},
      {"[a]: 1\n", "main.yaml:1: a key cannot be a list"},
      {"<<: 3\n", "main.yaml:1: '<<' merges maps"},
      {"- a\n", "main.yaml:1: a config file must hold a map"},
      {"# @package\na: 1\n", "main.yaml:1: expected '# @package NAME'"},
  }));
  CAPTURE(yaml);
  CHECK_THROWS_WITH(folder.job_from(yaml), contains(message));
}

TEST_CASE("YAML beyond the limits is refused") {
  const ConfigFolder folder;
  CHECK_THROWS_WITH(folder.job_from(std::string((1 << 20) + 1, '#')), contains("limit"));
  CHECK_NOTHROW(folder.job_from("a: " + std::string(64, '[') + std::string(64, ']')));
  CHECK_THROWS_WITH(folder.job_from("a: " + std::string(5000, '[') + std::string(5000, ']')),
                    contains("main.yaml:1: nested deeper than the limit of 64"));

  std::string doubling = "k0: &k0 x\n";
  for (int level = 1; level < 40; ++level) {
    doubling += fmt::format("k{0}: &k{0} [*k{1}, *k{1}]\n", level, level - 1);
  }
  CHECK_THROWS_WITH(folder.job_from(doubling), contains("limit of 200000 values"));
}

TEST_CASE("to_yaml writes block style with numbers that any reader knows") {
  CHECK(to_yaml(Config::from_yaml("{a: [1e-5, 1e6, -.inf, [1, 2], {b: x, c: []}], m: {n: '1'}}")) ==
        "a:\n- 1.0e-05\n- 1000000.0\n- -.inf\n- - 1\n  - 2\n- b: x\n  c: []\nm:\n  \"n\": \"1\"\n");
}

TEST_CASE("to_yaml reads back as the same tree") {
  Json json = Json::parse(R"({"numbers": [1, 0.1, 1e300, -2.0, true, null], "empty": [{}, []]})");
  for (const char* text : {"",     "1",    "1e6",  "010",   "null",   "~",        "yes",  "a: b",
                           "a #b", "a:",   " a ",  "- a",   "[a]",    "*a",       "<<",   "é",
                           "'\"",  "a\nb", "\t\r", "c:\\d", "${a.b}", "\\${a}\\", "$${a", "???"}) {
    json["texts"].push_back(text);
    json["keys"][text] = text;
  }
  const std::string yaml = to_yaml(Config::from_json(json, "test"));
  CHECK(Config::from_yaml(yaml).to_json().dump() == json.dump());
  CHECK(ConfigFolder().job_from(yaml).to_json().dump() == json.dump());
}

}  // namespace
}  // namespace mctsnet
