#include "eval/report/report.h"

#include <cmath>
#include <utility>

#include <nlohmann/json.hpp>

#include "core/strings.h"
#include "eval/report/axis.h"
#include "eval/report/learning_charts.h"
#include "eval/report/strength_charts.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/scratch_folder.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;
using Texts = std::vector<std::string>;

struct PlantedRun {
  std::string command = "train";
  int seed = 0;
  std::string config;
  std::string overrides = "[]";
  /// Empty for a run that did not finish.
  std::string result;
  std::string metrics;
};

/// A folder of planted runs.
class Runs : public ScratchFolder {
 public:
  void add(const std::string& name, const PlantedRun& run) const {
    write(name + "/run.json", Json{{"format_version", 1}, {"command", run.command}}.dump());
    write(name + "/.hydra/config.yaml", fmt::format("seed: {}\n{}\n", run.seed, run.config));
    write(name + "/.hydra/overrides.yaml", run.overrides);
    if (!run.result.empty()) write(name + "/result.json", run.result);
    if (!run.metrics.empty()) write(name + "/metrics.jsonl", run.metrics);
  }

  std::vector<StoredRun> load() const { return load_runs({path()}); }
  std::string failure() const {
    return failure_of([&] { load(); });
  }
  Json table() const { return summary_json(load())["tables"][0]; }
  Texts keys() const { return table()["keys"].get<Texts>(); }

  /// The summary, without the padding of its columns.
  std::string text() const {
    std::string summary = summary_text(load());
    const auto are_spaces = [](char left, char right) { return left == ' ' && right == ' '; };
    summary.erase(std::unique(summary.begin(), summary.end(), are_spaces), summary.end());
    return summary;
  }

  std::string report_file(const std::string& name) const {
    const ScratchFolder out;
    write_report(load(), out.path());
    return read_file(out / name, 1 << 20);
  }
};

std::string trained(double accuracy) {
  return Json{{"step", 100}, {"validation_loss", 0.5}, {"validation_accuracy", accuracy}}.dump();
}

std::string validated(int step, const std::string& stage, double accuracy, double loss,
                      const std::vector<double>& by_simulations = {}) {
  const Json measures{
      {"accuracy", accuracy}, {"loss", loss}, {"accuracy_by_simulations", by_simulations}};
  return Json{{"step", step}, {"stage", stage}, {"time", 1}, {"validation", measures}}.dump() +
         '\n';
}

Json cost(int simulations) {
  return {{"simulations", simulations}, {"seconds", simulations / 1e4}};
}

std::string examined(double accuracy, int simulations) {
  return Json{{"accuracy", accuracy},
              {"interval", {accuracy - 0.1, accuracy + 0.1}},
              {"mean_value_lost", 0.25},
              {"cost_per_move", cost(simulations)}}
      .dump();
}

std::string played(double score, int simulations_of_b) {
  return Json{{"games", 20},
              {"score", score},
              {"interval", {score - 0.25, score}},
              {"elo", -simulations_of_b},
              {"elo_interval", {-500, 0}},
              {"cost_per_move", {{"a", cost(5)}, {"b", cost(simulations_of_b)}}}}
      .dump();
}

std::string compared(double accuracy_of_mctsnet) {
  Json result{{"reference", {{"agent", "puct"}, {"simulations", 25}}}};
  const auto add_row = [&](const char* agent, int simulations, double accuracy) {
    Json row{{"agent", agent}, {"simulations", simulations}, {"cost_per_move", cost(simulations)}};
    for (const auto& [name, value] : {std::pair<std::string, double>{"accuracy", accuracy},
                                      {"accuracy_gain", accuracy - 0.75},
                                      {"score", 0.5},
                                      {"elo", -40}}) {
      row[name] = value;
      row[name + "_interval"] = {value - 0.125, value + 0.125};
    }
    result["rows"].push_back(row);
  };
  add_row("random", 0, 0.25);
  add_row("puct", 25, 0.75);
  add_row("mctsnet", 25, accuracy_of_mctsnet);
  add_row("mctsnet", 0, 0.5);
  return result.dump();
}

std::string ticks_of(detail::PlotAxis::Scale scale, const std::vector<double>& values) {
  const detail::PlotAxis axis(scale, values);
  Texts texts;
  for (const detail::PlotAxis::Tick& tick : axis.ticks()) texts.push_back(tick.text);
  return detail::join(texts, " ");
}

TEST_CASE("The t interval has Student's critical values") {
  const auto [freedom, critical] = GENERATE(table<int, double>(
      {{1, 12.7062}, {2, 4.3027}, {3, 3.1824}, {4, 2.7764}, {9, 2.2622}, {1000, 1.9623}}));
  // One sample of n and the others 0 have a mean of 1 and a standard error of 1.
  std::vector<double> samples(freedom, 0.0);
  samples.push_back(freedom + 1);
  const Estimate mean = t_interval(samples);
  CHECK(mean.value == Approx(1));
  CHECK(mean.low == Approx(1 - critical).margin(1e-4));
  CHECK(mean.high == Approx(1 + critical).margin(1e-4));
}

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

  CHECK_THAT(runs.text(),
             contains("| rate | Seeds | Validation accuracy % | Validation loss | Steps |"));
  CHECK_THAT(runs.text(), contains("| 1 | 3 | 75.00 [62.58, 87.42] | 0.5000 | 100 |\n"
                                   "| 2 | 1 | 50.00 | 0.5000 | 100 |\n"));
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

TEST_CASE("A comparison gives a line for each of its rows") {
  const Runs runs;
  runs.add("0", {.command = "compare", .seed = 0, .result = compared(0.8)});
  runs.add("1", {.command = "compare", .seed = 1, .result = compared(0.81)});
  CHECK_THAT(runs.text(), contains("| puct | 25 | 2 | 75.00 [62.50, 87.50] | 0.00 |"));
  CHECK_THAT(runs.text(),
             contains("| mctsnet | 25 | 2 | 80.50 [74.15, 86.85] | +5.50 [-0.85, +11.85] |"));
  CHECK_THAT(runs.text(), contains("| 2.500 | puct at 25 |"));

  const std::vector<StoredRun> loaded = runs.load();
  const std::vector<detail::Chart> charts = strength_charts(detail::studies_of(loaded)[0]);
  REQUIRE(charts.size() == 4);
  REQUIRE(charts[0].series.size() == 2);
  const detail::ChartSeries& by_time = charts[1].series[1];
  CHECK(by_time.label == "mctsnet");
  CHECK(by_time.points.at(1).x == Approx(2.5));
  CHECK(by_time.points.at(1).y.value == Approx(80.5));
  CHECK_THAT(charts[2].caption, contains("Elo 0 is puct at 25 simulations."));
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

TEST_CASE("Learning curves have seed bands and stages") {
  const Runs runs;
  runs.add("0", {.seed = 0,
                 .result = trained(0.7),
                 .metrics = validated(10, "tower", 0.4, 0.1) +
                            validated(20, "search", 0.7, 0.5, {0.5, 0.7}) +
                            validated(30, "search", 0.6, 0.9, {0.1, 0.6})});
  runs.add("1", {.seed = 1,
                 .result = trained(0.9),
                 .metrics = validated(10, "tower", 0.6, 0.1) +
                            validated(20, "search", 0.8, 0.5, {0.1, 0.8}) +
                            validated(30, "search", 0.9, 0.4, {0.7, 0.9})});
  runs.add("2", {.seed = 2, .metrics = validated(10, "tower", 0, 9)});

  const std::vector<StoredRun> loaded = runs.load();
  const std::vector<detail::Chart> charts = learning_charts(detail::studies_of(loaded)[0]);
  REQUIRE(charts.size() == 3);
  const detail::ChartSeries& accuracy = charts[0].series.at(0);
  CHECK(accuracy.label == "2 seeds");
  CHECK(accuracy.points.at(0).y.value == Approx(50));
  CHECK(accuracy.points.at(0).y.low == Approx(40));
  CHECK(accuracy.points.at(0).y.high == Approx(60));
  CHECK(accuracy.stages == std::vector<detail::ChartStage>{{"tower", 10}, {"search", 30}});
  CHECK_THAT(chart_svg(charts[0]), contains(">search stage</text>"));

  // Of the models that were kept: step 20 of one run and step 30 of the other.
  const detail::ChartSeries& by_simulations = charts[2].series.at(0);
  CHECK(by_simulations.points.at(0).y.value == Approx(60));
  CHECK(by_simulations.points.at(1).y.value == Approx(80));
}

TEST_CASE("A sweep over budgets gives a line for each other setting") {
  const Runs runs;
  for (const int simulations : {100, 10}) {
    for (const std::string name : {"uct", "puct"}) {
      runs.add(fmt::format("accuracy/{}{}", name, simulations),
               {.command = "accuracy",
                .config = fmt::format("agent: {{name: {}, simulations: {}}}", name, simulations),
                .result = examined(simulations / 200.0, simulations)});
    }
    runs.add(fmt::format("arena/{}", simulations),
             {.command = "arena",
              .config = fmt::format("b: {{simulations: {}}}", simulations),
              .result = played(0.5, simulations)});
  }
  const std::vector<StoredRun> loaded = runs.load();
  const std::vector<detail::Study> studies = detail::studies_of(loaded);

  const detail::Chart accuracy = strength_charts(studies.at(0)).at(0);
  REQUIRE(accuracy.series.size() == 2);
  CHECK(accuracy.series[1].label == "agent.name=uct");
  CHECK(accuracy.series[1].points.at(1).x == 100);
  CHECK(accuracy.series[1].points.at(1).y.high == Approx(60));

  const detail::Chart arena = strength_charts(studies.at(1)).at(0);
  CHECK(arena.x_title == "Simulations a move of agent b");
  CHECK(arena.series.at(0).points.at(1).x == 100);
  CHECK(arena.series.at(0).points.at(1).y.value == -100);
}

TEST_CASE("Axes have round ticks") {
  using Scale = detail::PlotAxis::Scale;
  CHECK(ticks_of(Scale::kLinear, {0.33, 0.87}) == "0.3 0.4 0.5 0.6 0.7 0.8 0.9");
  CHECK(ticks_of(Scale::kLinear, {-230, 10}) == "-250 -200 -150 -100 -50 0 50");
  CHECK(ticks_of(Scale::kLinear, {100}) == "99.0 99.5 100.0 100.5 101.0");
  CHECK(ticks_of(Scale::kCounts, {0, 1, 2}) == "0 1 2");
  CHECK(ticks_of(Scale::kCounts, {0}) == "0 1");
  CHECK(ticks_of(Scale::kCounts, {0, 1, 25, 1000}) == "0 1 10 100 1000");
  CHECK(ticks_of(Scale::kLogarithmic, {0.03, 1.5}) == "0.02 0.05 0.1 0.2 0.5 1 2");
  CHECK(ticks_of(Scale::kLogarithmic, {1}) == "1 2");
  CHECK(detail::PlotAxis(Scale::kLogarithmic, {1, 100}).share(10) == Approx(0.5));
}

TEST_CASE("Names from users stay text in every format") {
  const Runs runs;
  const std::string metrics = validated(10, "<script>", 0.5, 1);
  runs.add("0",
           {.config = "tag: '=<script>|a_1 & 5%'", .result = trained(0.5), .metrics = metrics});
  runs.add("1", {.config = "tag: plain", .result = trained(0.5), .metrics = metrics});

  CHECK_THAT(runs.text(), contains(R"(| =\<script>\|a_1 \& 5% |)"));
  CHECK_THAT(runs.report_file("train.csv"), contains("\n'=<script>|a_1 & 5%,1,"));
  CHECK_THAT(runs.report_file("train.tex"), contains(R"(\textbar{}a\_1 \& 5\% & 1)"));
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
