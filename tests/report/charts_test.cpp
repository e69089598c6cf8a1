#include <cmath>
#include <utility>

#include "core/strings.h"
#include "report/axis.h"
#include "report/learning_charts.h"
#include "report/strength_charts.h"
#include "tests/support/catch.h"
#include "tests/support/planted_runs.h"

namespace mctsnet {
namespace {

std::string examined(double accuracy, int simulations) {
  return Json{{"accuracy", accuracy},
              {"interval", {accuracy - 0.1, accuracy + 0.1}},
              {"mean_value_lost", 0.25},
              {"cost_per_move", move_cost(simulations)}}
      .dump();
}

std::string compared(double accuracy_of_mctsnet) {
  Json result{{"reference", {{"agent", "puct"}, {"simulations", 25}}}};
  const auto add_row = [&](const char* agent, int simulations, double accuracy) {
    Json row{
        {"agent", agent}, {"simulations", simulations}, {"cost_per_move", move_cost(simulations)}};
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

TEST_CASE("Several comparisons give their arms, the reference once, and one plot") {
  const Runs runs;
  for (int number = 0;
       const auto& [backup, seed, accuracy] :
       {std::tuple{"gru", 0, 0.8}, {"gru", 1, 0.7}, {"mlp", 0, 0.82}, {"mlp", 1, 0.73}}) {
    runs.add(
        std::to_string(number++),
        {.command = "compare",
         .seed = seed,
         .config = fmt::format("agent: {{simulations: 25, seconds: null, backup: {}}}", backup),
         .result = compared(accuracy)});
  }
  CHECK_THAT(runs.text(),
             contains("| mlp | mctsnet | 25 | 2 | 77.50 [20.32, 100.00] | +2.50 [-3.85, +8.85] |"));
  CHECK_THAT(runs.text(), contains("|\n| | puct | 25 | 2 | 75.00 [62.50, 87.50] | |"));
  CHECK(std::ranges::count(runs.report_file("compare-arms.csv"), '\n') == 1 + 3);
  CHECK(std::ranges::count(runs.report_file("compare.csv"), '\n') == 1 + 8);
  const std::string plot = runs.report_file("compare-arms.svg");
  CHECK_THAT(plot,
             contains("agent.backup=gru") && contains("agent.backup=mlp") && contains("puct"));
  const std::string page = runs.report_file("report.html");
  CHECK(page.find(plot) < page.find("<table>", page.find("</table>")));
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

}  // namespace
}  // namespace mctsnet
