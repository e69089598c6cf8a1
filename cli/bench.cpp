#include "bench/benchmarks.h"
#include "cli/command.h"
#include "eval/table.h"

namespace mctsnet::cli {
namespace {

Job prepare(const Config& config, const GamePtr& game) {
  return [benchmarks = prepare_benchmarks(config, game)](const Workplace&) {
    Json results = Json::object();
    Table table{.header = {"Figure", "Value"}};
    for (const auto& [name, value] : benchmarks()) {
      results[name] = value;
      table.rows.push_back({name, fmt::format("{:.2f}", value)});
    }
    return Outcome{.result = {{"results", results}}, .text = table.markdown()};
  };
}

const bool registered = add_command(
    {.name = "bench", .summary = "measure the speed of training and solving", .prepare = prepare});

}  // namespace
}  // namespace mctsnet::cli
