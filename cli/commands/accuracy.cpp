#include <spdlog/spdlog.h>

#include "agents/lineup.h"
#include "core/files.h"
#include "data/agreement.h"
#include "data/keys.h"
#include "eval/keys.h"
#include "eval/records.h"
#include "jobs/command.h"
#include "report/tables.h"

namespace mctsnet::cli {
namespace {

/// An exam, with the moves that lead to each of its positions.
struct Questions {
  Exam exam;
  std::vector<Line> lines;
  int unsolved = 0;
};

Records read_questions(const Config& positions, const GamePtr& game, const Player& player) {
  if (positions.is_null()) return {};
  const RecordCheck is_playable = playable_by({player}, game);
  return read_open_positions(*game, positions.path(), [&](const PositionRecord& record) {
    playable_states(*game, {record});
    if (const int first = game->spec().landmarks.solvable_from_ply; record.line.ply() < first) {
      throw InputError("{}: at ply {}, but the solver reaches {} only from ply {} on",
                       record.source, record.line.ply(), game->spec().identity(), first);
    }
    is_playable(record);
  });
}

Questions solve_records(const GamePtr& game, const std::vector<PositionRecord>& records,
                        const SolverFactory& solvers, ThreadPool& pool) {
  const States positions = playable_states(*game, records);
  const std::vector<std::optional<Solution>> solutions = solve_all(positions, solvers, pool);
  Questions questions;
  for (int index = 0; index < positions.size(); ++index) {
    if (!solutions[index]) {
      spdlog::warn("left out {}: unsolved within the solver's limits", records[index].source);
      ++questions.unsolved;
    } else if (questions.exam.add(positions[index], *solutions[index])) {
      questions.lines.push_back(records[index].line);
    }
  }
  if (questions.lines.empty()) {
    throw InputError(
        "positions: of {}, {} are unsolved, and in the rest every move keeps the value",
        records.size(), questions.unsolved);
  }
  spdlog::info("{} of {} positions are left out, because every move keeps the value",
               records.size() - questions.lines.size() - questions.unsolved, records.size());
  int trainable = 0;
  for (int index = 0; index < questions.exam.size(); ++index) {
    trainable += split_of(*game, questions.exam.positions[index]) == Split::kTrain ? 1 : 0;
  }
  spdlog::info("{} of the rest belong to the train split, so a model may have seen them",
               trainable);
  return questions;
}

/// Nothing if there is only one.
std::string phases_text(const Json& phases) {
  if (phases.size() < 2) return "";
  Table table{.header = {"Plies", "Positions", "Errors", "Accuracy"}};
  for (const Json& phase : phases) {
    table.rows.push_back(
        {fmt::format("{} to {}", phase["first_ply"].get<int>(), phase["last_ply"].get<int>()),
         phase["positions"].dump(), phase["errors"].dump(),
         fmt::format("{:.1f}%", 100 * phase["accuracy"].get<double>())});
  }
  return '\n' + table.markdown();
}

Json measure(const Game& game, const Player& player, const Questions& questions,
             const DecisionSettings& deciding, const Workplace& workplace) {
  const auto& [exam, lines, unsolved] = questions;
  const AccuracyResult measured =
      measure_accuracy(player.factory(), exam, deciding, workplace.pool);
  write_file(workplace.folder / "positions.jsonl", position_lines(game, exam, lines, measured));
  Json result = accuracy_json(measured);
  result["against"] = "solver";
  result["random_floor"] = exam.random_floor();
  result["unsolved"] = unsolved;
  result["phases"] = phases_json(game.spec(), lines, measured);
  result.update(player.credits.json());
  return result;
}

Job prepare_agreement(const Config& config, const GamePtr& game, const Player& player, Split split,
                      const DecisionSettings& deciding) {
  const Agreement agreement(config, game, player.networks.file);
  return [=](const Workplace& workplace) {
    const Examples examples = agreement.get(split, workplace.pool);
    Json result =
        measure(*game, player, {examples.to_exam(), examples.lines()}, deciding, workplace);
    result["against"] = agreement.against();
    result["skipped"] = agreement.skipped();
    result.erase("mean_value_lost");
    const Table table =
        result_table(result, {"positions", "accuracy", "random_floor", "seconds_per_move"});
    return Outcome{.result = result,
                   .text = player.title() + "\n\n" + agreement.text() + "\n\n" + table.markdown() +
                           phases_text(result["phases"]) + skipped_text(agreement.skipped())};
  };
}

Job prepare_accuracy(const Config& config, const GamePtr& game) {
  const auto split =
      config["split"].choice<Split>({{"test", Split::kTest}, {"validation", Split::kValidation}});
  const Player player = seat_player(config["agent"], game, Purpose::kAccuracy);
  const DecisionSettings deciding = read_decision_settings(config, read_seed(config["seed"]));
  if (!game->spec().has_solver) return prepare_agreement(config, game, player, split, deciding);

  const SolverFactory solvers = solvers_for(game, read_solver_limits(config["solver"]));
  const Records given = read_questions(config["positions"], game, player);
  const std::vector<PositionRecord>& records = given.usable;
  const std::size_t skipped = given.rejected.size();
  const DataSets data(game, read_test_data(config, game, player.networks.file));
  const bool is_held_out = !records.empty() || data.is_held_out(split);

  return [=](const Workplace& workplace) {
    const Questions questions = [&]() -> Questions {
      if (!records.empty()) return solve_records(game, records, solvers, workplace.pool);
      const Examples examples = data.exam(split, workplace.pool);
      return {examples.to_exam(), examples.lines()};
    }();
    Json result = measure(*game, player, questions, deciding, workplace);
    if (records.empty()) result["held_out"] = is_held_out;
    if (!records.empty()) result["skipped"] = skipped;
    const Table table = result_table(
        result, {"positions", "accuracy", "random_floor", "mean_value_lost", "seconds_per_move"});
    return Outcome{.result = result,
                   .text = player.title() + "\n\n" + table.markdown() +
                           phases_text(result["phases"]) + skipped_text(skipped)};
  };
}

const bool has_accuracy = add_command({.name = "accuracy",
                                       .summary = "how often an agent's move keeps the exact value",
                                       .prepare = prepare_accuracy,
                                       .keeps_folder = true,
                                       .foreign_sections = {"comparison", "trainer", "network"},
                                       .uses_ranks = true});

}  // namespace
}  // namespace mctsnet::cli
