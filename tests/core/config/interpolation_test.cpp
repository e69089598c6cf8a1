#include <cstdlib>

#include "tests/core/config/config_folder.h"
#include "tests/support/catch.h"

namespace mctsnet {
namespace {

// The value of "m.k", set to `expression` on line 3.
Config evaluated(const std::string& expression) {
  const ScratchFolder folder;
  folder.write("main.yaml", "m:\n  near: 1\n  k: " + expression + R"(
lr: 1e-5
list: [true, null, {x: 2}]
which: near
alias: ${list.2}
unset: ???
back: ${m.k}
)");
  return compose({.search_path = {folder.path()}, .name = "main", .job_number = 7}).job["m"]["k"];
}

TEST_CASE("interpolation finds its value") {
  setenv("MCTSNET_TEST_VARIABLE", "${12}", 1);
  const auto [expression, json] = GENERATE(table<std::string, std::string>({
      {"${lr}", "1e-05"},
      {"${list}", "[true,null,{'x':2}]"},
      {"${.near}", "1"},
      {"${..which}", "'near'"},
      {"${ list[2].x }", "2"},
      {"${alias.x}", "2"},
      {"${m.${which}}", "1"},
      {"${lr}/${list.0}/${list.1}", "'1e-05/True/None'"},
      {R"(\${lr} \\${.near} \n)", R"('${lr} \\1 \\n')"},
      {"${oc.env:MCTSNET_TEST_VARIABLE}", "'${12}'"},
      {"${oc.env:MCTSNET_TEST_ABSENT,12}", "'12'"},
      {"${oc.env:MCTSNET_TEST_ABSENT,null}", "null"},
      {"${oc.env:MCTSNET_TEST_ABSENT, 'a,${which}'}", "'a,near'"},
      {"${oc.decode:${oc.env:MCTSNET_TEST_ABSENT,12}}", "12"},
      {"${now:100%%}", "'100%'"},
      {"${hydra:job.num}", "7"},
  }));
  CAPTURE(expression);
  CHECK(json_of(evaluated(expression)) == json);
}

TEST_CASE("interpolation names its fault with file and line") {
  const auto [expression, message] = GENERATE(table<std::string, std::string>({
      {"${m.naer}", "no key 'm.naer'; did you mean 'near'?"},
      {"${unset}", "give one with unset=VALUE"},
      {"${back}", "a cycle of interpolations: m.k -> back -> m.k"},
      {"${m}", "a cycle"},
      {"${...lr}", "above the root"},
      {"${}", "names no key"},
      {"${lr", "expected '}'"},
      {"a${list}", "a list cannot be part of a string"},
      {"${oc.env:MCTSNET_TEST_ABSENT}", "'MCTSNET_TEST_ABSENT' is not set"},
      {"${eval:1+1}", "the resolver 'eval' is not supported"},
  }));
  CAPTURE(expression);
  CHECK_THROWS_WITH(evaluated(expression), contains("main.yaml:3: m.k: ") && contains(message));
}

TEST_CASE("interpolation comes after overrides and counts as reading") {
  const Config job = ConfigFolder().job_from(
      "defaults: [game: hex]\nbase: 1\nname: ${hydra:runtime.choices.game}-${base}",
      {"base=2", "game=connect4"});
  CHECK(job["name"].text() == "connect4-2");
  job["game"].ignore();
  CHECK_NOTHROW(job.reject_unread());
}

TEST_CASE("interpolation beyond the limits is refused") {
  const ConfigFolder folder;
  const auto chain = [&](int length, const std::string& link) {
    std::string yaml;
    for (int at = 0; at < length; ++at) {
      const std::string next = fmt::format("${{k{}}}", at + 1);
      yaml += fmt::format("k{}: {}\n", at, fmt::format(fmt::runtime(link), next));
    }
    return folder.job_from(yaml + fmt::format("k{}: x\n", length));
  };
  CHECK(chain(200, "{0}")["k0"].text() == "x");
  CHECK_THROWS_WITH(chain(300, "{0}"), contains("limit of 256 levels"));
  CHECK_THROWS_WITH(chain(40, "{0}{0}"), contains("limit of 16777216 bytes"));
  CHECK_THROWS_WITH(chain(40, "['{0}', '{0}']"), contains("limit of 200000 values"));
}

}  // namespace
}  // namespace mctsnet
