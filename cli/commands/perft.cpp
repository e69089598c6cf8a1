#include "games/perft.h"

#include "jobs/command.h"
#include "report/table.h"

namespace mctsnet::cli {
namespace {

Job prepare_perft(const Config& config, const GamePtr& game) {
  const int depth = config["depth"].integer(0, 1000);
  return [=](const Workplace&) {
    const std::vector<std::int64_t> counts = perft(*game, game->start(), depth);
    Table table{.header = {"Depth", "Sequences"}};
    for (const std::int64_t count : counts) {
      table.rows.push_back({std::to_string(table.rows.size()), std::to_string(count)});
    }
    return Outcome{.result = {{"counts", counts}}, .text = table.markdown()};
  };
}

const bool has_perft = add_command({.name = "perft",
                                    .summary = "count the move sequences of each length",
                                    .prepare = prepare_perft});

}  // namespace
}  // namespace mctsnet::cli
