#include "experiments/comparison_report.h"

#include <cctype>

#include <nlohmann/json.hpp>

#include "core/files.h"
#include "eval/records.h"
#include "eval/table.h"
#include "experiments/tuning.h"

namespace mctsnet {
namespace {

std::string title_of(const ComparisonRow& row) { return row_title(row.label, row.budget); }

/// The mean over the test positions, which under a time budget is all there is to say.
std::int64_t simulations_of(const ComparisonRow& row) {
  return row.accuracy.cost.simulations / row.accuracy.cost.moves;
}

std::string_view verdict(const Estimate& estimate, double even) {
  if (estimate.low > even) return "better";
  return estimate.high < even ? "worse" : "not told apart";
}

std::string conclusion(const ComparisonRow& subject, const ComparisonRow& reference) {
  return fmt::format(
      "{} against {}:\n"
      "- accuracy: {}, with {} errors against {}; the difference is {} points\n"
      "- arena: {}, with a score of {}\n",
      title_of(subject), title_of(reference), verdict(subject.accuracy_gain, 0),
      subject.accuracy.errors, reference.accuracy.errors,
      signed_estimate_text(subject.accuracy_gain, 2, 100), verdict(subject.match.score, 0.5),
      estimate_text(subject.match.score, 3));
}

std::string folder_name(std::size_t index, const ComparisonRow& row) {
  std::string label = row.label;
  std::ranges::replace_if(
      label, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return fmt::format("{}-{}-{}", index, label, simulations_of(row));
}

}  // namespace

Json comparison_json(const Comparison& comparison) {
  Json rows = Json::array();
  for (const ComparisonRow& row : comparison.rows) {
    rows.push_back({{"agent", row.label},
                    {"simulations", simulations_of(row)},
                    {"accuracy", row.accuracy.accuracy.value},
                    {"accuracy_interval", interval_json(row.accuracy.accuracy)},
                    {"accuracy_gain", row.accuracy_gain.value},
                    {"accuracy_gain_interval", interval_json(row.accuracy_gain)},
                    {"errors", row.accuracy.errors},
                    {"mean_value_lost", row.accuracy.mean_value_lost},
                    {"score", row.match.score.value},
                    {"score_interval", interval_json(row.match.score)},
                    {"wins", row.match.wins},
                    {"draws", row.match.draws},
                    {"losses", row.match.losses},
                    {"elo", row.elo.value},
                    {"elo_interval", interval_json(row.elo)},
                    {"cost_per_move", cost_json(row.accuracy.cost)},
                    {"settings", grid_settings(row.agent)}});
  }
  const ComparisonRow& reference = comparison.rows[comparison.reference];
  return {{"game", comparison.test.game().spec().identity()},
          {"positions", comparison.test.size()},
          {"random_floor", comparison.random_floor},
          {"games", reference.match.games.size()},
          {"reference", {{"agent", reference.label}, {"simulations", simulations_of(reference)}}},
          {"rows", rows}};
}

std::string comparison_text(const Comparison& comparison) {
  const ComparisonRow& reference = comparison.rows[comparison.reference];
  Table table{.header = {"Agent", "Sims", "Accuracy %", "Gain", "Score", "Elo", "ms a move"}};
  for (const ComparisonRow& row : comparison.rows) {
    const bool is_reference = &row == &reference;
    table.rows.push_back(
        {row.label, std::to_string(simulations_of(row)),
         estimate_text(row.accuracy.accuracy, 1, 100),
         is_reference ? "reference" : signed_estimate_text(row.accuracy_gain, 1, 100),
         estimate_text(row.match.score, 2), is_reference ? "0" : signed_estimate_text(row.elo, 0),
         fmt::format("{:.3f}", 1000 * row.accuracy.cost.seconds / comparison.test.size())});
  }
  return fmt::format(
      "{}\n"
      "Game: {}. Brackets are 95% intervals.\n"
      "Accuracy: moves that keep the exact value, in {} held-out positions; chance gets {:.1f}%.\n"
      "Gain, score and Elo: against {}, over the same positions and {} games.\n"
      "Time: of one thread, with positions searched in batches.\n\n{}",
      table.markdown(), comparison.test.game().spec().identity(), comparison.test.size(),
      100 * comparison.random_floor, title_of(reference), reference.match.games.size(),
      conclusion(comparison.rows[comparison.subject], reference));
}

void save_comparison(const Comparison& comparison, const std::filesystem::path& folder) {
  const Game& game = comparison.test.game();
  const Exam exam = comparison.test.to_exam();
  const std::vector<std::vector<Action>> lines = comparison.test.all_moves();
  for (std::size_t index = 0; index < comparison.rows.size(); ++index) {
    const ComparisonRow& row = comparison.rows[index];
    const std::filesystem::path row_folder = folder / "rows" / folder_name(index, row);
    write_file(row_folder / "games.jsonl", game_lines(game, row.match));
    write_file(row_folder / "positions.jsonl", position_lines(game, exam, lines, row.accuracy));
  }
  write_file(folder / "table.md", comparison_text(comparison));
}

}  // namespace mctsnet
