#include "jobs/command.h"
#include "train/config/checks.h"

namespace mctsnet::cli {
namespace {

Outcome outcome_of(const std::vector<Finding>& findings) {
  Outcome outcome{.result = {{"passed", true}, {"checks", Json::array()}}};
  for (const auto& [claim, failure] : findings) {
    outcome.failed |= !failure.empty();
    outcome.result["checks"].push_back(
        {{"claim", claim}, {"failure", failure.empty() ? Json() : Json(failure)}});
    outcome.text += failure.empty() ? fmt::format("ok      {}\n", claim)
                                    : fmt::format("FAILED  {}: {}\n", claim, failure);
  }
  outcome.result["passed"] = !outcome.failed;
  return outcome;
}

Job prepare_check(const Config& config, const GamePtr& game) {
  const auto check_search = prepare_gradient_checks(config, game);
  return [=](const Workplace&) {
    std::vector<Finding> findings = check_game(*game);
    // A search in a faulty game might never end.
    if (std::ranges::all_of(findings, &std::string::empty, &Finding::failure))
      std::ranges::move(check_search(), std::back_inserter(findings));
    return outcome_of(findings);
  };
}

const bool has_check =
    add_command({.name = "check",
                 .summary = "test a game's rules, and the gradient of MCTSnet's parts",
                 .prepare = prepare_check});

}  // namespace
}  // namespace mctsnet::cli
