#include "experiments/tictactoe/catalog.h"

#include <cmath>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/files.h"
#include "core/strings.h"
#include "eval/table.h"
#include "experiments/tictactoe/tables.h"

namespace mctsnet::tictactoe_study {
namespace {

constexpr std::string_view kQuickMark = " A quick run, too small to learn anything.";

struct Listing {
  std::string_view name;
  std::string_view caption;
  Json (*rows)(Laboratory&);
};

constexpr auto kTables = std::to_array<Listing>({
    {"counts", "The size of the game.", counts_table},
    {"alpha_beta", "Depth 9 from the empty board, by the true rules and exact values.",
     alpha_beta_table},
    {"learned_alpha_beta", "The same in the world model, ordered by the value net.",
     learned_alpha_beta_table},
    {"models", "The learned parts against the truth.", models_table},
    {"depths", "200 games between searches in the world model, with random ties.", depths_table},
    {"losses", "Losses in 30 games against depth 9, by simulations: the mean of 3 matches.",
     losses_table},
    {"sweep", "Results in 50 games, by simulations.", sweep_table},
    {"visits", "UCT on the empty board, after 500 simulations.", visits_table},
    {"stress", "PUCT under stress. A weak net has seen 3% of the positions.", stress_table},
    {"degradation", "25 simulations on one tower, in world models that have seen less and less.",
     degradation_table},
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

}  // namespace

std::vector<std::string> table_names() {
  std::vector<std::string> names;
  names.reserve(kTables.size());
  for (const Listing& listing : kTables) names.emplace_back(listing.name);
  return names;
}

void protect_full_tables(const std::vector<std::string>& names,
                         const std::filesystem::path& folder) {
  for (const std::string& name : names) {
    const std::filesystem::path file = folder / (name + ".md");
    if (!std::filesystem::exists(file) ||
        detail::has_text(read_text_file(file, 1 << 20), kQuickMark))
      continue;
    throw InputError("output: {} is from a full run, and would be lost; name another folder",
                     file.string());
  }
}

Json write_table(const std::string& name, Laboratory& lab, const std::filesystem::path& folder) {
  const Listing& listing = *std::ranges::find(kTables, name, &Listing::name);
  const Json rows = listing.rows(lab);
  const Table table = table_of(rows);
  const std::string text =
      fmt::format("# {}\n\n{} Seed {}.{}\n\n{}", name, listing.caption, lab.seed(),
                  lab.is_quick() ? kQuickMark : "", table.markdown());
  write_file(folder / (name + ".md"), text);
  write_file(folder / (name + ".json"), json_text({{"caption", listing.caption},
                                                   {"header", table.header},
                                                   {"cells", table.rows},
                                                   {"rows", rows}}) +
                                            '\n');
  return {{"rows", rows}, {"text", text}};
}

}  // namespace mctsnet::tictactoe_study
