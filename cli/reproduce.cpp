#include <cmath>

#include "cli/command.h"
#include "core/files.h"
#include "eval/table.h"
#include "experiments/resources.h"
#include "experiments/settings.h"
#include "experiments/tictactoe/tables.h"

namespace mctsnet::cli {
namespace {

namespace study = tictactoe_study;

struct Recipe {
  std::string_view name;
  std::string_view caption;
  Json (*rows)(study::Laboratory&);
};

constexpr auto kTables = std::to_array<Recipe>({
    {"counts", "The size of the game.", study::counts_table},
    {"alpha_beta", "Depth 9 from the empty board, by the true rules and exact values.",
     study::alpha_beta_table},
    {"learned_alpha_beta", "The same in the world model, ordered by the value net.",
     study::learned_alpha_beta_table},
    {"models", "The learned parts against the truth.", study::models_table},
    {"depths", "200 games between searches in the world model, with random ties.",
     study::depths_table},
    {"losses", "Losses in 30 games against depth 9, by simulations: the mean of 3 matches.",
     study::losses_table},
    {"sweep", "Results in 50 games, by simulations.", study::sweep_table},
    {"visits", "UCT on the empty board, after 500 simulations.", study::visits_table},
    {"stress", "PUCT under stress. A weak net has seen 3% of the positions.", study::stress_table},
    {"degradation", "25 simulations on one tower, in world models that have seen less and less.",
     study::degradation_table},
});

std::string cell_text(const Json& value) {
  if (value.is_string()) return value;
  if (!value.is_number_float()) return value.is_null() ? "" : value.dump();
  return fmt::format("{:.4g}", std::round(value.get<double>() * 1e4) / 1e4);
}

Table table_of(const Json& rows) {
  Table table;
  for (const auto& [key, value] : rows.front().items()) table.header.push_back(key);
  for (const Json& row : rows) {
    table.rows.emplace_back();
    for (const Json& value : row) table.rows.back().push_back(cell_text(value));
  }
  return table;
}

Job prepare_reproduce(const Config& config, const GamePtr& /*game*/) {
  std::vector<std::string> names{"tictactoe"};
  for (const Recipe& recipe : kTables) names.emplace_back(recipe.name);
  const std::string wanted = config["table"].one_of(names);
  const std::filesystem::path output =
      config["output"].is_null() ? results_folder() / "tictactoe" : config["output"].path();
  const std::uint64_t seed = read_seed(config["seed"]);
  return [=](const Workplace& workplace) {
    study::Laboratory lab(workplace, seed);
    Outcome outcome{.result = {{"rows", Json::array()}}};
    for (const auto& [name, caption, make_rows] : kTables) {
      if (wanted != name && wanted != "tictactoe") continue;
      const Json rows = make_rows(lab);
      const std::string text =
          fmt::format("# {}\n\n{} Seed {}.\n\n{}", name, caption, seed, table_of(rows).markdown());
      write_file(output / fmt::format("{}.md", name), text);
      outcome.text += text + '\n';
      for (Json row : rows) {
        row["table"] = name;
        outcome.result["rows"].push_back(row);
      }
    }
    outcome.text += fmt::format("Written to {}\n", output.string());
    return outcome;
  };
}

const bool has_reproduce = add_command({.name = "reproduce",
                                        .summary = "rebuild a table of paper/ from nothing",
                                        .prepare = prepare_reproduce,
                                        .keeps_folder = true});

}  // namespace
}  // namespace mctsnet::cli
