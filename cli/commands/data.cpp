#include "core/files.h"
#include "data/keys.h"
#include "data/label_file.h"
#include "jobs/command.h"
#include "report/table.h"

namespace mctsnet::cli {
namespace {

Outcome make_splits(const DataSets& data, const std::vector<Split>& splits,
                    const std::filesystem::path& label_file, ThreadPool& pool) {
  Table table{.header = {"Split", "Examples", "Solved exactly", "File"}};
  int count = 0;
  int exact = 0;
  for (const Split split : splits) {
    const Examples examples = data.get(split, pool);
    if (!label_file.empty() && split == splits.front())
      write_file(label_file, label_file_text(examples));
    count += examples.size();
    exact += examples.exact_count();
    table.rows.push_back({std::string(split_name(split)), std::to_string(examples.size()),
                          std::to_string(examples.exact_count()), data.path(split).string()});
  }
  const DataSettings& settings = data.settings();
  const std::size_t records = settings.imported ? settings.imported->size() : count;
  Outcome outcome{.result = {{"records", records},
                             {"skipped", settings.rejected},
                             {"examples", count},
                             {"exact", exact},
                             {"file", data.path(splits.front()).string()}},
                  .text = table.markdown()};
  if (splits.size() > 1) outcome.result["validation_file"] = data.path(splits.back()).string();
  if (settings.imported) {
    outcome.text += fmt::format("\nRecords: {} used, {} skipped\n", records, settings.rejected);
  }
  return outcome;
}

Job prepare_data(const Config& config, const GamePtr& game) {
  const DataSets data(game, read_training_data(config, game, config["transitions"].boolean()));
  std::vector splits{config["split"].choice<Split>(
      {{"train", Split::kTrain}, {"validation", Split::kValidation}, {"test", Split::kTest}})};
  if (data.settings().imported && splits.front() != Split::kTrain) {
    config["split"].fail("imported positions make the train split only");
  }
  if (data.validates_on_records()) splits.push_back(Split::kValidation);
  std::filesystem::path label_file;
  if (const Config output = config["output"]; !output.is_null()) {
    if (!game->spec().win_draw_loss || !game->spec().has_solver || data.settings().transitions)
      output.fail("needs exact labels of a game that is won, drawn or lost");
    label_file = output.path();
    if (std::error_code unreadable; std::filesystem::exists(label_file, unreadable))
      output.fail(fmt::format("{} exists already", label_file.string()));
  }
  return [=](const Workplace& workplace) {
    return make_splits(data, splits, label_file, workplace.pool);
  };
}

const bool has_data = add_command({.name = "data",
                                   .summary = "make a labelled data set, or import positions",
                                   .prepare = prepare_data,
                                   .foreign_sections = {"comparison", "trainer", "network"},
                                   .uses_ranks = true});

}  // namespace
}  // namespace mctsnet::cli
