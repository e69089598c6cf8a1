#include "report/report.h"

#include <cmath>

#include "core/strings.h"
#include "tests/support/catch.h"
#include "tests/support/planted_runs.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;

TEST_CASE("Runs load once each and in natural order") {
  const Runs runs;
  for (const char* name : {"10", "2", "1", "shared/tower"})
    runs.add(fmt::format("day/s/{}", name), {});
  runs.write("day/s/sweep.json", R"({"command": "train", "jobs": []})");
  runs.add("day/earlier", {.command = "report"});
  fs::create_directory_symlink(runs.path(), runs / "day/loop");

  Texts names;
  for (const StoredRun& run :
       load_runs({runs / "day/s/10/", runs.path(), runs / "day/../day/s/2"})) {
    names.push_back(fs::canonical(run.folder).filename().string());
  }
  CHECK(names == Texts{"1", "2", "10"});
}

TEST_CASE("A folder without runs is an error that names it") {
  const Runs runs;
  CHECK(runs.failure() == runs.path().string() + ": holds no run to report on");
  CHECK_THAT(failure_of([&] { load_runs({runs / "gone"}); }), contains("gone: no such folder"));
  CHECK_THAT(failure_of([&] { load_runs({runs.write("file", "")}); }),
             contains("file: not a folder"));
}

TEST_CASE("A damaged file is an error that names it") {
  const auto [file, content] = GENERATE(table<std::string, std::string>({
      {"0/run.json", "{"},
      {"0/.hydra/config.yaml", "a: [1"},
      {"0/result.json", R"({"step": 1)"},
      {"0/result.json", R"({"step": "many"})"},
      {"0/result.json", R"({"step": 1e308})"},
      {"0/result.json", "[]"},
      {"0/metrics.jsonl", "{\"step\n{}\n"},
      {"0/metrics.jsonl", "{}\n{\"step"},
      {"0/metrics.jsonl", "{\"validation\": 3}\n"},
      {"sweep.json", "{}"},
  }));
  const Runs runs;
  runs.add("0", {.result = trained(0.5)});
  const fs::path path = runs.write(file, content);
  CHECK_THAT(runs.failure(), contains(path.string()));
}

TEST_CASE("Seeds give a mean with a t interval") {
  const Runs runs;
  runs.add("0", {.seed = 1, .config = "threads: 1\nresume: null\nrate: 1", .result = trained(0.7)});
  runs.add("1",
           {.seed = 2, .config = "rate: 1\nthreads: 2\nresume: null", .result = trained(0.75)});
  runs.add("2", {.seed = 3, .config = "threads: 1\nresume: x/2\nrate: 1", .result = trained(0.8)});
  runs.add("3", {.seed = 1, .config = "threads: 1\nresume: null\nrate: 2", .result = trained(0.5)});

  CHECK_THAT(runs.text(), contains("| rate | Seeds | Validation accuracy % | Validation accuracy % "
                                   "vs first | Validation loss | Steps |"));
  CHECK_THAT(runs.text(), contains("| 1 | 3 | 75.00 [62.58, 87.42] | | 0.5000 | 100 |\n"
                                   "| 2 | 1 | 50.00 | -20.00 | 0.5000 | 100 |\n"));
  const Json figure = runs.table()["groups"][0]["rows"][0]["figures"]["validation_accuracy"];
  CHECK(figure["mean"].get<double>() == Approx(0.75));
  CHECK(figure["interval"][1].get<double>() == Approx(0.75 + (4.302653 * 0.05 / std::sqrt(3))));
  CHECK_THAT(
      runs.report_file("train.csv"),
      contains("rate,seeds,validation_accuracy,validation_accuracy_low,validation_accuracy_high,"));
  CHECK_THAT(runs.report_file("train.csv"), contains("\n1,3,0.75,0.62579"));
  CHECK_THAT(runs.report_file("train-seeds.csv"),
             contains("\n1,2,0.75,,,0.5,,,100,,," + (runs / "1").string() + '\n'));
}

TEST_CASE("An interval never has zero width nor leaves the possible values") {
  const Runs runs;
  runs.add("0", {.command = "arena", .result = played(1, 10)});
  CHECK_THAT(runs.text(), contains("| 1 | 1.000 [0.750, 1.000] | -10 [-500, +0] | 20 |"));
  runs.add("1", {.command = "arena", .seed = 1, .result = played(1, 10)});
  CHECK_THAT(runs.text(), contains("| 2 | 1.000 [0.750, 1.000] |"));
  runs.add("1", {.command = "arena", .seed = 1, .result = played(0.5, 10)});
  CHECK_THAT(runs.text(), contains("| 2 | 0.750 [0.000, 1.000] |"));
}

TEST_CASE("A repeated seed counts once") {
  const Runs runs;
  runs.add("0", {.config = "threads: 1", .result = trained(0.5)});
  runs.add("1", {.config = "threads: 2", .result = trained(0.6)});
  CHECK_THAT(runs.text(), contains("| 1 | 55.00 | 0.5000 |"));
}

TEST_CASE("Keys that follow from an option get no column") {
  const Runs runs;
  runs.add("0", {.config = "agent: {name: net, backup: {name: gru, gates: 3}}"});
  runs.add("1", {.config = "agent: {name: net, backup: {name: mlp, hidden: 8}}"});
  runs.add("2", {.config = "agent: {name: uct, exploration: 1}"});
  CHECK(runs.keys() == Texts{"agent.name", "agent.backup.name"});
  CHECK_THAT(runs.report_file("report.html"),
             contains("<td>agent.backup.hidden</td><td></td><td>8</td><td></td>"));

  SECTION("unless they also differ under one option") {
    runs.add("3", {.config = "agent: {name: uct, exploration: 2}"});
    CHECK(runs.keys() == Texts{"agent.name", "agent.backup.name", "agent.exploration"});
  }
  SECTION("unless the user set them") {
    runs.write("2/.hydra/overrides.yaml", "[agent=uct, ++agent.exploration=1]");
    CHECK(runs.keys() == Texts{"agent.name", "agent.backup.name", "agent.exploration"});
  }
}

TEST_CASE("A key that copies an overridden one gets no column") {
  const Runs runs;
  runs.add("0", {.config = "copy: 5\nbudget: 5", .overrides = "[budget=5]"});
  runs.add("1", {.config = "copy: 9\nbudget: 9", .overrides = "[budget=9]"});
  CHECK(runs.keys() == Texts{"budget"});
}

TEST_CASE("Unfinished and missing runs are named") {
  const Runs runs;
  runs.add("0", {.config = "rate: 1", .result = trained(0.5)});
  runs.add("1", {.config = "rate: 2",
                 .overrides = "[rate=2]",
                 .metrics = validated(10, "tower", 0.5, 1) + R"({"step":20,"sta)"});
  runs.write("sweep.json", R"({"command": "train", "jobs": [{"folder": "0", "overrides": []},
      {"folder": "1", "overrides": []}, {"folder": "2", "overrides": ["rate=3"]}]})");

  CHECK_THAT(runs.text(), contains("| 2 | 0 | | | |\n"));
  CHECK_THAT(runs.text(), contains("/1 | no result, validated at step 10 | train rate=2 |"));
  CHECK_THAT(runs.text(), contains("/2 | not started | train rate=3 |"));
  CHECK(summary_json(runs.load())["unfinished"].get<Texts>() ==
        Texts{(runs / "1").string(), (runs / "2").string()});
  CHECK_THAT(runs.report_file("train-validation-loss-by-step.svg"),
             contains("rate=2 (1 seed, unfinished)"));
}

TEST_CASE("Every command gets its own table") {
  const Runs runs;
  runs.add("0", {.command = "perft", .result = R"({"counts": [1, 7, 49]})"});
  runs.add("1",
           {.command = "solve",
            .config = "moves: 44",
            .result = R"({"positions": [{"position": "44", "value": 1, "best": ["3", "4"]}]})"});
  runs.add("2", {.command = "analyze", .result = R"({"positions": [{}, {}, {}]})"});
  runs.add("3",
           {.command = "tune", .result = R"({"accuracy": 0.5, "best": {"exploration": 2.0}})"});
  runs.add("4",
           {.command = "bench", .config = "threads: 1", .result = R"({"results": {"rate": 3}})"});
  runs.add("5",
           {.command = "bench", .config = "threads: 2", .result = R"({"results": {"rate": 5}})"});
  const std::string text = runs.text();
  CHECK_THAT(text, contains("## perft\n\n| Seeds | Counts |"));
  CHECK_THAT(text, contains("| 1 | 1 7 49 |"));
  CHECK_THAT(text, contains("| 1 | 44 | 1 | 3 4 |"));
  CHECK_THAT(text, contains("| 1 | 3 |"));
  CHECK_THAT(text, contains("| 1 | 50.00 | exploration=2 |"));
  CHECK_THAT(text, contains("| 1 | rate | 1 | 3.00 |\n| 2 | rate | 1 | 5.00 |"));
}

TEST_CASE("Names from users stay text in every format") {
  const Runs runs;
  const std::string metrics = validated(10, "<script>", 0.5, 1);
  runs.add("0",
           {.config = "tag: '=<script>|a_1 & 5%'", .result = trained(0.5), .metrics = metrics});
  runs.add("1", {.config = "tag: plain", .result = trained(0.5), .metrics = metrics});

  CHECK_THAT(runs.text(), contains(R"(| =\<script>\|a_1 \& 5% |)"));
  CHECK_THAT(runs.report_file("train.csv"), contains("\n'=<script>|a_1 & 5%,1,"));
  CHECK_THAT(runs.report_file("train.tex"), contains(R"(\textbar{}a\_1 \& 5\% & $1$)"));
  for (const char* name : {"report.html", "train-validation-loss-by-step.svg"}) {
    const std::string content = runs.report_file(name);
    CHECK_THAT(content, contains("tag==&lt;script&gt;|a_1 &amp; 5% (1 seed)</text>"));
    for (const char* outside : {"<script", "href=", "src=", "url("})
      CHECK_THAT(content, !contains(outside));
  }
}

TEST_CASE("A report lists its files and keeps them in its folder") {
  const Runs runs;
  runs.add("0", {.command = "../up", .result = R"({"count": 1})"});
  const ScratchFolder out;
  Texts names;
  for (const fs::path& file : write_report(runs.load(), out / "new")) {
    CHECK(fs::file_size(file) > 0);
    names.push_back(file.lexically_relative(out / "new").string());
  }
  CHECK(names == Texts{"report.html", "report.md", "___up.md", "___up.tex", "___up.csv",
                       "___up-seeds.md", "___up-seeds.tex", "___up-seeds.csv"});
}

}  // namespace
}  // namespace mctsnet
