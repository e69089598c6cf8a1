#include "experiments/comparison_report.h"

#include <cctype>
#include <set>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/files.h"
#include "eval/records.h"
#include "eval/table.h"

namespace mctsnet {
namespace {

std::string title_of(const ComparisonRow& row) { return row_title(row.label, row.budget); }

/// The mean, which under a time budget is all there is to say.
std::int64_t simulations_of(const ComparisonRow& row) {
  return row.cost().simulations / std::max<std::int64_t>(row.cost().moves, 1);
}

std::string_view verdict(const Estimate& estimate, double even) {
  if (estimate.low > even) return "better";
  return estimate.high < even ? "worse" : "not told apart";
}

std::string conclusion(const ComparisonRow& subject, const ComparisonRow& reference) {
  std::string text = fmt::format("{} against {}:\n", title_of(subject), title_of(reference));
  if (subject.accuracy) {
    text += fmt::format("- accuracy: {}, with {} errors against {}; the difference is {} points\n",
                        verdict(*subject.accuracy_gain, 0), subject.accuracy->errors,
                        reference.accuracy->errors,
                        signed_estimate_text(*subject.accuracy_gain, 2, 100));
  }
  if (subject.elo) {
    return text + fmt::format("- arena: {}, with a score of {}\n",
                              verdict(subject.match.score, 0.5),
                              estimate_text(subject.match.score, 3));
  }
  // Only between two players is a score of one half level.
  return text +
         fmt::format("- arena: {}, with a score of {:.3f} against {:.3f}; the difference is {}\n",
                     verdict(subject.score_gain, 0), subject.match.score.value,
                     reference.match.score.value, signed_estimate_text(subject.score_gain, 3));
}

Table table_of(const Comparison& comparison) {
  Table table;
  for (const ComparisonRow& row : comparison.rows) {
    const bool is_reference = &row == &comparison.rows[comparison.reference];
    table.header.clear();
    table.rows.emplace_back();
    const auto cell = [&](const std::string& title, const std::string& text) {
      table.header.push_back(title);
      table.rows.back().push_back(text);
    };
    cell("Agent", row.label);
    cell("Sims", std::to_string(simulations_of(row)));
    if (row.accuracy) {
      cell(comparison.is_held_out ? "Accuracy %" : "Training accuracy %",
           estimate_text(row.accuracy->accuracy, 1, 100));
      cell("Gain", is_reference ? "reference" : signed_estimate_text(*row.accuracy_gain, 2, 100));
    }
    cell("Score", estimate_text(row.match.score, 2));
    if (row.elo) cell("Elo", is_reference ? "0" : signed_estimate_text(*row.elo, 0));
    cell("ms a move", fmt::format("{:.3f}", 1000 * cost_json(row.cost())["seconds"].get<double>()));
    cell("Model", row.credits.model);
    cell("Constants", row.credits.constants);
  }
  return table;
}

std::string legend(const Comparison& comparison) {
  const ComparisonRow& reference = comparison.rows[comparison.reference];
  const GameSpec& spec = comparison.test.game().spec();
  const std::size_t games = reference.match.games.size();
  std::string text = fmt::format("Game: {}. Brackets are 95% intervals.\n", spec.identity());
  if (reference.accuracy) {
    text += fmt::format(
        "Accuracy: moves that keep the exact value, in {} {} positions; chance gets "
        "{:.1f}%.\nGain: against {}, over the same positions.\n",
        comparison.test.size(), comparison.is_held_out ? "held-out" : "training",
        100 * comparison.random_floor, title_of(reference));
  } else {
    text += "There is no solver, so no accuracy, and a row has only the constants of its model.\n";
  }
  text += spec.is_puzzle
              ? fmt::format("Score: the share solved of {} generated levels.\n", games)
              : fmt::format("Score: against {}, over {} games.\n", title_of(reference), games);
  std::set<std::string> on_torch;
  bool any_on_eigen = false;
  for (const ComparisonRow& row : comparison.rows) {
    if (row.credits.engine == "torch") on_torch.insert(row.label);
    any_on_eigen |= row.credits.engine == "eigen";
  }
  text += "Time: of one thread, with positions searched in batches";
  if (any_on_eigen && !on_torch.empty())
    text += fmt::format("; {} on LibTorch, and the rest on the faster Eigen",
                        fmt::join(on_torch, ", "));
  return text + ".\n";
}

std::string folder_name(std::size_t index, const ComparisonRow& row) {
  std::string label = row.label;
  std::ranges::replace_if(
      label, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return fmt::format("{}-{}-{}", index, label, simulations_of(row));
}

Json row_json(const ComparisonRow& row) {
  const std::optional<AccuracyResult>& accuracy = row.accuracy;
  Json json{{"agent", row.label}, {"simulations", simulations_of(row)}};
  put_estimate(json, "accuracy", accuracy ? std::optional(accuracy->accuracy) : std::nullopt);
  put_estimate(json, "accuracy_gain", row.accuracy_gain);
  json["errors"] = accuracy ? Json(accuracy->errors) : Json();
  json["mean_value_lost"] = accuracy ? Json(accuracy->mean_value_lost) : Json();
  put_estimate(json, "score", row.match.score);
  put_estimate(json, "score_gain", row.score_gain);
  json["wins"] = row.match.wins;
  json["draws"] = row.match.draws;
  json["losses"] = row.match.losses;
  put_estimate(json, "elo", row.elo);
  json["cost_per_move"] = cost_json(row.cost());
  json["settings"] = row.settings;
  json.update(row.credits.json());
  return json;
}

}  // namespace

Json comparison_json(const Comparison& comparison) {
  Json rows = Json::array();
  for (const ComparisonRow& row : comparison.rows) rows.push_back(row_json(row));
  const ComparisonRow& reference = comparison.rows[comparison.reference];
  return {{"game", comparison.test.game().spec().identity()},
          {"positions", comparison.test.size()},
          {"held_out", comparison.is_held_out},
          {"random_floor", reference.accuracy ? Json(comparison.random_floor) : Json()},
          {"games", reference.match.games.size()},
          {"reference", {{"agent", reference.label}, {"simulations", simulations_of(reference)}}},
          {"rows", rows}};
}

std::string comparison_text(const Comparison& comparison) {
  return fmt::format(
      "{}\n{}\n{}", table_of(comparison).markdown(), legend(comparison),
      conclusion(comparison.rows[comparison.subject], comparison.rows[comparison.reference]));
}

void save_comparison(const Comparison& comparison, const std::filesystem::path& folder) {
  const Game& game = comparison.test.game();
  const Exam exam = comparison.test.to_exam();
  const std::vector<Line> lines = comparison.test.lines();
  for (std::size_t index = 0; index < comparison.rows.size(); ++index) {
    const ComparisonRow& row = comparison.rows[index];
    const std::filesystem::path row_folder = folder / "rows" / folder_name(index, row);
    save_games(game, row.match, row_folder);
    if (row.accuracy) {
      write_file(row_folder / "positions.jsonl", position_lines(game, exam, lines, *row.accuracy));
    }
  }
  write_file(folder / "table.md", comparison_text(comparison));
}

}  // namespace mctsnet
