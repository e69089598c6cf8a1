#include <spdlog/spdlog.h>

#include "cli/command.h"
#include "core/files.h"
#include "eval/records.h"
#include "eval/table.h"
#include "experiments/agents.h"
#include "experiments/settings.h"

namespace mctsnet::cli {
namespace {

/// An exam, with the moves that lead to each of its positions.
struct Questions {
  Exam exam;
  std::vector<std::vector<Action>> lines;
};

Questions solve_records(const GamePtr& game, const std::vector<PositionRecord>& records,
                        ThreadPool& pool) {
  const States positions = playable_states(*game, records);
  const std::vector<Solution> solutions = solve_all(positions, solvers_for(game), pool);
  Questions questions;
  for (int index = 0; index < positions.size(); ++index) {
    if (questions.exam.add(positions[index], solutions[index])) {
      questions.lines.push_back(records[index].line.moves);
    }
  }
  if (questions.lines.empty()) {
    throw InputError("positions: every move keeps the value in all {} of them", records.size());
  }
  spdlog::info("{} of {} positions are left out, because every move keeps the value",
               records.size() - questions.lines.size(), records.size());
  int trainable = 0;
  for (int index = 0; index < questions.exam.size(); ++index) {
    trainable += split_of(*game, questions.exam.positions[index]) == Split::kTrain ? 1 : 0;
  }
  spdlog::info("{} of the rest belong to the train split, so a model may have seen them",
               trainable);
  return questions;
}

Job prepare(const Config& config, const GamePtr& game) {
  const DataSets data(game, read_data(config["data"], *game));
  const auto split =
      config["split"].choice<Split>({{"test", Split::kTest}, {"validation", Split::kValidation}});
  std::vector<PositionRecord> records;
  if (!config["positions"].is_null()) records = read_positions(*game, config["positions"].path());
  playable_states(*game, records);  // Refuses a finished game.
  const AgentFactory agent = load_agent(config["agent"], game);
  const std::string name = describe_agent(config["agent"]);
  const Answering answering = read_answering(config, read_seed(config["seed"]));

  return [=](const Workplace& workplace) {
    const auto [exam, lines] = [&]() -> Questions {
      if (!records.empty()) return solve_records(game, records, workplace.pool);
      const Examples examples = data.get(split, workplace.pool);
      return {examples.to_exam(), examples.all_moves()};
    }();
    const AccuracyResult measured = measure_accuracy(agent, exam, answering, workplace.pool);
    write_file(workplace.folder / "positions.jsonl", position_lines(*game, exam, lines, measured));

    Json result = accuracy_json(measured);
    result["random_floor"] = exam.random_floor();
    const Table table{
        .header = {"Agent", "Positions", "Accuracy % [95%]", "Random %", "Value lost", "ms a move"},
        .rows = {{name, std::to_string(exam.size()), estimate_text(measured.accuracy, 2, 100),
                  fmt::format("{:.2f}", 100 * exam.random_floor()),
                  fmt::format("{:.4f}", measured.mean_value_lost),
                  fmt::format("{:.3f}", 1000 * measured.cost.seconds / exam.size())}}};
    return Outcome{.result = result, .text = table.markdown()};
  };
}

const bool registered = add_command({.name = "accuracy",
                                     .summary = "how often an agent's move keeps the exact value",
                                     .prepare = prepare,
                                     .keeps_folder = true,
                                     .foreign_sections = {"comparison", "trainer", "network"}});

}  // namespace
}  // namespace mctsnet::cli
