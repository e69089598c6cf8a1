#include <spdlog/spdlog.h>

#include "cli/command.h"
#include "experiments/comparison_report.h"

namespace mctsnet::cli {
namespace {

Job prepare_compare(const Config& config, const GamePtr& game) {
  return [compare = prepare_comparison(config, game)](const Workplace& workplace) {
    const Comparison comparison = compare(workplace);
    save_comparison(comparison, workplace.folder);
    spdlog::info("the table is saved as {}", (workplace.folder / "table.md").string());
    return Outcome{.result = comparison_json(comparison), .text = comparison_text(comparison)};
  };
}

const bool has_compare =
    add_command({.name = "compare",
                 .summary = "train an agent, tune the baselines, and compare them",
                 .prepare = prepare_compare,
                 .keeps_folder = true,
                 .uses_ranks = true});

}  // namespace
}  // namespace mctsnet::cli
