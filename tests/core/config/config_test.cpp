#include "core/config/config.h"

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <thread>

#include "core/config/spelling.h"
#include "tests/core/config/config_folder.h"
#include "tests/support/catch.h"

namespace mctsnet {
namespace {

Config value(const std::string& yaml) { return Config::from_yaml("k: " + yaml)["k"]; }

TEST_CASE("Config reads numbers as people write them") {
  CHECK(value("1e6").integer(0, 1'000'000) == 1'000'000);
  CHECK(value("1_000").integer(0, 1000) == 1000);
  CHECK(value("+3").integer(0, 3) == 3);
  CHECK(value("-9007199254740993").wide_integer(INT64_MIN, 0) == -9007199254740993);
  CHECK(value("1e-4").number(0, 1) == 1e-4);
  CHECK(value(".5").number(0, 1) == 0.5);
  CHECK(value("2").number(0, 2) == 2.0);
}

TEST_CASE("Config refuses a wrong type or range with the key and the line") {
  CHECK_THROWS_WITH(Config::from_yaml("a:\n  b: 11")["a"]["b"].integer(1, 10),
                    "a.b: expected an integer from 1 to 10, got 11 (set in <yaml>:2)");
  for (const char* text : {"1.5", "010", "'3'", "true", "null", "[1]", "1e30", "1__0", "0x10",
                           "99999999999999999999"}) {
    CAPTURE(text);
    CHECK_THROWS_AS(value(text).wide_integer(INT64_MIN, INT64_MAX), InputError);
  }
  for (const char* text : {".nan", ".inf", "1e999", "fast", "1e", "."}) {
    CAPTURE(text);
    CHECK_THROWS_AS(value(text).number(-HUGE_VAL, HUGE_VAL), InputError);
  }
  CHECK_THROWS_WITH(value("y").boolean(), contains("expected true or false, got the string 'y'"));
  CHECK_THROWS_WITH(value("null").text(), contains("got null"));
  CHECK_THROWS_WITH(value("3")["x"], contains("expected a map, got 3"));
  CHECK_THROWS_WITH(value("{}").items(), contains("expected a list"));
  CHECK_THROWS_WITH(value("???").text(), contains("give one with k=VALUE"));
}

TEST_CASE("Config gives a scalar's text as written") {
  CHECK(value("1.10").text() == "1.10");
  CHECK(value("no").text() == "no");
  CHECK(value("445355443322117766554433").text() == "445355443322117766554433");
  CHECK(json_of(value("445355443322117766554433")) == "'445355443322117766554433'");
  CHECK(value("${a}").text() == "${a}");
}

TEST_CASE("Config expands a home folder only at the start of a path") {
  if (const char* const home = std::getenv("HOME")) {
    CHECK(value("~/runs").path() == std::filesystem::path(home) / "runs");
  }
  CHECK(value("a/~/é b").path() == "a/~/é b");
  CHECK_THROWS_WITH(value("''").path(), contains("expected a path"));
}

TEST_CASE("Config picks among named options") {
  CHECK(value("adam").choice<int>({{"sgd", 1}, {"adam", 2}}) == 2);
  CHECK_THROWS_WITH(value("adma").one_of({"sgd", "adam"}),
                    contains("one of sgd, adam, got 'adma'; did you mean 'adam'?"));
}

TEST_CASE("Config names the misspelling of a missing key") {
  const Config agent = Config::from_yaml("agent:\n  c: 1\n  simulatoins: 5")["agent"];
  CHECK_THROWS_WITH(
      agent["simulations"],
      "agent.simulations: missing; is 'simulatoins' (set in <yaml>:3) a misspelling of it?");
  agent.ignore();
  CHECK_THROWS_WITH(agent["simulations"], contains("missing from the map set in <yaml>:1"));
}

TEST_CASE("Config rejects what nobody read") {
  const Config config = Config::from_yaml("steps: 1\nstpes: 2\nm: {x: [1, 2]}\ne: []\nn: null");
  config["steps"].ignore();
  config.to_json();
  CHECK_THROWS_WITH(config.reject_unread(),
                    "stpes: unknown key; did you mean 'steps'? (set in <yaml>:2)");
  config["stpes"].text();
  CHECK(config["m"].has("x"));
  CHECK_THROWS_WITH(config.reject_unread(), contains("m.x: unknown key"));
  config["m"]["x"].items()[0].text();
  CHECK_THROWS_WITH(config.reject_unread(), contains("m.x.1: nothing reads"));
  config["m"].ignore();
  CHECK(config["e"].is_list());
  CHECK_THROWS_WITH(config.reject_unread(), contains("e: unknown key"));
  CHECK(config["e"].items().empty());
  CHECK(config["n"].is_null());
  CHECK_NOTHROW(config.reject_unread());
}

TEST_CASE("Config copies a map with one value changed") {
  const Config agent = Config::from_yaml("agent: {sims: 1, c: 2}")["agent"];
  agent.ignore();
  const Config copy = agent.with("sims", Config::from_json(Json(50), "the table"));
  CHECK(json_of(copy) == "{'sims':50,'c':2}");
  CHECK(json_of(agent) == "{'sims':1,'c':2}");
  CHECK_THROWS_WITH(copy.reject_unread(), "agent.sims: unknown key (set in the table)");
  CHECK_THROWS_AS(agent.with("depth", agent["c"]), InputError);
}

TEST_CASE("Config keeps the types and order of JSON") {
  const std::string text = R"({"z":1,"a":[2.0,"3",true,null,{}],"big":18446744073709551615})";
  const Config config = Config::from_json(Json::parse(text), "model");
  CHECK(config.to_json().dump() == text);
  CHECK(config.entries()[1].first == "a");
  CHECK(config["a"].items()[2].key() == "a.2");
}

TEST_CASE("Config counts reads from several threads") {
  const Config config = Config::from_yaml("[0, 1, 2, 3]");
  std::vector<std::thread> readers;
  readers.reserve(4);
  for (int index = 0; index < 4; ++index) {
    readers.emplace_back([config, index] { config.items()[index].integer(index, index); });
  }
  for (std::thread& reader : readers) reader.join();
  CHECK_NOTHROW(config.reject_unread());
}

TEST_CASE("did_you_mean offers only a near spelling") {
  const std::vector<std::string> known{"seed", "steps", "simulations", "c"};
  CHECK(did_you_mean("sede", known) == "; did you mean 'seed'?");
  CHECK(did_you_mean("step", known) == "; did you mean 'steps'?");
  CHECK(did_you_mean("SIMULATION", known) == "; did you mean 'simulations'?");
  CHECK(did_you_mean("width", known).empty());
  CHECK(did_you_mean("x", known).empty());
  CHECK(did_you_mean("", known).empty());
}

}  // namespace
}  // namespace mctsnet
