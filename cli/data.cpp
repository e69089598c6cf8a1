#include "cli/command.h"
#include "eval/table.h"
#include "experiments/settings.h"

namespace mctsnet::cli {
namespace {

Job prepare(const Config& config, const GamePtr& game) {
  const DataSettings settings = read_data(config["data"], config["positions"], *game);
  const auto split = config["split"].choice<Split>(
      {{"train", Split::kTrain}, {"validation", Split::kValidation}, {"test", Split::kTest}});
  if (settings.imported && split != Split::kTrain) {
    config["split"].fail("imported positions make the train split only");
  }
  return [=](const Workplace& workplace) {
    const DataSets data(game, settings);
    const Examples examples = data.get(split, workplace.pool);
    const std::size_t records = settings.imported ? settings.imported->size() : examples.size();
    const Table table{
        .header = {"Split", "Records", "Examples", "Solved exactly", "File"},
        .rows = {{std::string(split_name(split)), std::to_string(records),
                  std::to_string(examples.size()), std::to_string(examples.exact_count()),
                  data.path(split).string()}}};
    return Outcome{.result = {{"records", records},
                              {"examples", examples.size()},
                              {"exact", examples.exact_count()},
                              {"file", data.path(split).string()}},
                   .text = table.markdown()};
  };
}

const bool registered = add_command({.name = "data",
                                     .summary = "make a labelled data set, or import positions",
                                     .prepare = prepare,
                                     .foreign_sections = {"comparison", "trainer", "network"}});

}  // namespace
}  // namespace mctsnet::cli
