#include "report/comparison_text.h"

#include <set>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "report/tables.h"

namespace mctsnet {
namespace {

std::string_view verdict(const Estimate& estimate, double even) {
  if (estimate.low > even) return "better";
  return estimate.high < even ? "worse" : "not told apart";
}

std::string conclusion(const Json& result, const ComparisonRoles& roles) {
  const Json& subject = result["rows"][roles.contenders.back()];
  std::string text;
  if (const Json& found = result["verdict"]["accuracy"]; !found.is_null()) {
    const Estimate gain = estimate_in(found, "difference").value();
    const int row = found["row"];
    text += fmt::format(
        "- accuracy, against {}: {}, with {} errors against {}; the difference is {} points\n",
        roles.titles[row], verdict(gain, 0), subject["errors"].dump(),
        result["rows"][row]["errors"].dump(), signed_estimate_text(gain, 2, 100));
  }
  const Json& found = result["verdict"]["score"];
  const int row = found["row"];
  text += fmt::format("- arena, against {}: ", roles.titles[row]);
  if (const std::optional<Estimate> score = estimate_in(found, "score"))
    return text +
           fmt::format("{}, with a score of {}\n", verdict(*score, 0.5), estimate_text(*score, 3));
  const Estimate gain = estimate_in(found, "difference").value();
  return text + fmt::format("{}, with a score of {:.3f} against {:.3f}; the difference is {}\n",
                            verdict(gain, 0), subject["score"].get<double>(),
                            result["rows"][row]["score"].get<double>(),
                            signed_estimate_text(gain, 3));
}

std::string comparison_legend(const Json& result, const std::string& reference, bool is_puzzle) {
  const int games = result["games"];
  std::string text =
      fmt::format("Game: {}. Brackets are 95% intervals.\n", result["game"].get<std::string>());
  if (result["random_floor"].is_null()) {
    text += "There is no solver, so no accuracy, and a row has only the constants of its model.\n";
  } else {
    text += fmt::format(
        "Accuracy: moves that keep the exact value, in {} {} positions; chance gets "
        "{:.1f}%.\nGain: against {}, over the same positions.\n",
        result["positions"].dump(), result["held_out"] == true ? "held-out" : "training",
        100 * result["random_floor"].get<double>(), reference);
  }
  text += is_puzzle ? fmt::format("Score: the share solved of {} generated levels.\n", games)
                    : fmt::format("Score: against {}, over {} games.\n", reference, games);
  if (std::ranges::any_of(result["rows"], [](const Json& row) { return row.contains("clock"); }))
    text +=
        "Clock: the calls for a game. A test position is a first move, and Simulations is its "
        "mean.\n";
  std::set<std::string> on_torch;
  bool any_on_eigen = false;
  for (const Json& row : result["rows"]) {
    if (row["inference"] == "torch") on_torch.insert(row["agent"].get<std::string>());
    any_on_eigen |= row["inference"] == "eigen";
  }
  text += "Time: of one thread, with positions searched in batches";
  if (any_on_eigen && !on_torch.empty())
    text += fmt::format("; {} on LibTorch, and the rest on the faster Eigen",
                        fmt::join(on_torch, ", "));
  return text + ".\n";
}

}  // namespace

std::string comparison_text(const Json& result, const ComparisonRoles& roles, bool is_puzzle) {
  const Table table = result_table(
      result,
      {"accuracy", "accuracy_gain", "score", "elo", "network_calls_per_game", "seconds_per_move"},
      {"model", "constants"});
  return fmt::format("{}\n{}\n{} against the best baseline:\n{}", table.markdown(),
                     comparison_legend(result, roles.titles[roles.reference], is_puzzle),
                     roles.titles[roles.contenders.back()], conclusion(result, roles));
}

}  // namespace mctsnet
