#include "tests/core/config/config_folder.h"
#include "tests/support/catch.h"

namespace mctsnet {
namespace {

// Without the groups of a ConfigFolder, which every case would otherwise write again.
std::string after(const std::string& yaml, const std::vector<std::string>& overrides) {
  const ScratchFolder folder;
  folder.write("main.yaml", yaml);
  return json_of(compose({{folder.path()}, "main", overrides}).job);
}

TEST_CASE("an override's value gets its type") {
  const auto [text, json] = GENERATE(table<std::string, std::string>({
      {"NULL", "null"},
      {"tRue", "true"},
      {"yes", "'yes'"},
      {"1_000", "1000"},
      {"1e-4", "0.0001"},
      {"010", "'010'"},
      {"", "''"},
      {" a b ", "'a b'"},
      {"'1'", "'1'"},
      {"\"a, b\"", "'a, b'"},
      {R"('it\'s \d')", R"('it's \\d')"},
      {R"(a\,b\ )", "'a,b '"},
      {"[a, [1], []]", "['a',[1],[]]"},
      {"{a:1, b: {c: x:y}}", "{'a':1,'b':{'c':'x:y'}}"},
      {"runs/lr=0.1/été (2)", "'runs/lr=0.1/été (2)'"},
      {"copy(1).txt", "'copy(1).txt'"},
  }));
  CAPTURE(text);
  CHECK(after("k: 0", {"k=" + text}) == "{'k':" + json + "}");
}

TEST_CASE("overrides edit from left to right") {
  CHECK(after("a: 1", {"+b.c=2", "b.c=3", "++a=4", "++d=5"}) == "{'a':4,'b':{'c':3},'d':5}");
  CHECK(after("{a: 1, b: [1, 2], c: null}", {"~a=1.0", "~b=[1,2]", "~c"}) == "{}");
  CHECK(after("l: [1, {a: 2}, 3]", {"l.0=x", "l.1.a=y", "~l.2"}) == "{'l':['x',{'a':'y'}]}");
  CHECK(after("m: {a: 1, b: 2}", {"m={b:3}", "+m={c:4}"}) == "{'m':{'a':1,'b':3,'c':4}}");
  CHECK(after("a: null\nb: ???\nl: [1, 2]", {"+a.x=1", "b=2", "l=[3]"}) ==
        "{'a':{'x':1},'b':2,'l':[3]}");
}

TEST_CASE("a bad override is named with its cause") {
  const auto [edit, message] = GENERATE(table<std::string, std::string>({
      {"stesp=1", "no key 'stesp'; did you mean 'steps'?"},
      {"m.depth=1", "no key 'm.depth'; 'm' has: a"},
      {"m={z:1}", "no key 'm.z'"},
      {"m=[1]", "cannot merge a list into 'm'"},
      {"+steps=2", "'steps' is already set"},
      {"+steps.x=2", "'steps' is 1, not a map"},
      {"~absent", "no key 'absent'"},
      {"~steps=2", "another value: 1"},
      {"l.1=0", "a list of 1, with no element '1'"},
      {"steps", "expected KEY=VALUE"},
      {"=1", "expected a key"},
      {"m..a=1", "expected a key"},
      {"steps=[1", "expected ']' at the end"},
      {"steps=1]", "unexpected ']'"},
      {"steps=1,", "a value is missing"},
      {"steps='1", "a quote is never closed"},
      {"steps=${m", "never closed"},
      {"steps={a:1,a:2}", "duplicate key 'a'"},
      {"steps=interval(0,1)", "the function 'interval' is not supported"},
      {"steps=range(3)", "add -m"},
      {"steps=" + std::string(100, '['), "nested deeper"},
  }));
  CHECK_THROWS_WITH(after("{steps: 1, m: {a: 1}, l: [0]}", {edit}),
                    contains("override '" + edit + "': ") && contains(message));
}

}  // namespace
}  // namespace mctsnet
