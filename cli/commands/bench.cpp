#include "bench/benchmarks.h"
#include "jobs/command.h"
#include "report/table.h"

namespace mctsnet::cli {
namespace {

Job prepare_bench(const Config& config, const GamePtr& game) {
  return [benchmarks = prepare_benchmarks(config, game)](const Workplace&) {
    Json results = Json::object();
    Table table{.header = {"Figure", "Value"}};
    for (const auto& [name, value] : benchmarks()) {
      results[name] = value;
      table.rows.push_back({name, fmt::format("{:.{}f}", value, value < 1000 ? 2 : 0)});
    }
    return Outcome{.result = {{"results", results}}, .text = table.markdown()};
  };
}

const bool has_bench = add_command({.name = "bench",
                                    .summary = "measure the speed of training, search and solving",
                                    .prepare = prepare_bench});

}  // namespace
}  // namespace mctsnet::cli
