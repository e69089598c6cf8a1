#include <spdlog/spdlog.h>

#include "cli/arguments.h"
#include "cli/command.h"
#include "core/progress.h"
#include "experiments/resources.h"
#include "experiments/settings.h"
#include "experiments/study/reproduction.h"
#include "experiments/study/tabulation.h"
#include "experiments/tictactoe/catalog.h"

namespace mctsnet::cli {
namespace {

using study::operator+;
using study::StoredUse;

std::filesystem::path output_of(const study::Request& request, const Workplace& workplace) {
  return request.output.empty() ? workplace.folder / "results" : request.output;
}

void add_table(const std::string& name, const Json& table, Outcome& outcome) {
  outcome.text += table["text"].get<std::string>() + '\n';
  for (Json row : table["rows"]) {
    row["table"] = name;
    outcome.result["rows"].push_back(row);
  }
}

Outcome state_cost(std::size_t pieces, double minutes) {
  const std::string cost = fmt::format("{} piece{} to run, in about {} on one core", pieces,
                                       pieces == 1 ? "" : "s", format_duration(60 * minutes));
  spdlog::info("{}", cost);
  return {.result = {{"pieces", pieces}, {"cpu_minutes", minutes}, {"rows", Json::array()}},
          .text = cost + ".\n\n"};
}

study::Words tictactoe_tables(const study::Request& request) {
  return request.table == "tictactoe" ? tictactoe_study::table_names()
                                      : study::Words{request.table};
}

Outcome reproduce_tictactoe(const study::Request& request, bool is_dry_run, std::uint64_t seed,
                            const Workplace& workplace) {
  constexpr double kMinutes = 10;
  const study::Words names = tictactoe_tables(request);
  Outcome outcome = state_cost(names.size(), request.scale.pick(kMinutes, 1.0));
  if (is_dry_run) return outcome;
  const std::filesystem::path output = output_of(request, workplace);
  tictactoe_study::Laboratory lab(workplace, seed, request.scale.is_quick);
  for (const std::string& name : names)
    add_table(name, tictactoe_study::write_table(name, lab, output), outcome);
  outcome.text += fmt::format("Written to {}\n", output.string());
  return outcome;
}

void copy_shipped_results(const std::filesystem::path& output) {
  constexpr auto kAll =
      std::filesystem::copy_options::recursive | std::filesystem::copy_options::skip_existing;
  std::filesystem::copy(results_folder(), output, kAll);
  std::filesystem::copy(pretrained_folder(), output / "models", kAll);
}

Outcome reproduce_study(study::Request request, bool is_dry_run, const std::string& device,
                        const Workplace& workplace) {
  const bool reads_shipped =
      request.output.empty() && request.stored != StoredUse::kIgnore && !request.scale.is_quick;
  request.output = output_of(request, workplace);
  if (request.work.empty()) request.work = workplace.folder / "pieces";
  if (reads_shipped) copy_shipped_results(request.output);

  study::Reproduction reproduction(request);
  Outcome outcome = state_cost(reproduction.due().size(), reproduction.minutes());
  if (is_dry_run) {
    for (const study::Piece* piece : reproduction.due()) outcome.text += piece->name + '\n';
    return outcome;
  }
  reproduction.run_pieces(
      {"device=" + device, fmt::format("threads={}", workplace.pool.threads())});
  for (const auto& [name, table] : reproduction.write_tables()) add_table(name, table, outcome);
  outcome.text += fmt::format("Written to {}\n", request.output.string());
  return outcome;
}

std::filesystem::path read_optional_path(const Config& path) {
  return path.is_null() ? std::filesystem::path() : path.path();
}

Job prepare_reproduce(const Config& config, const GamePtr& /*game*/) {
  std::vector<std::string> study_names{"all"};
  for (const study::TableDesign& table : study::make_plan({}).tables)
    study_names.push_back(table.name);
  study::Request request{
      .table = config["table"].one_of(study_names + study::Words{"tictactoe"} +
                                      tictactoe_study::table_names()),
      .scale = {.is_quick = config["quick"].boolean(),
                .has_outside_data = !config["outside"].is_null()},
      .stored = config["stored"].choice<StoredUse>({{"ignore", StoredUse::kIgnore},
                                                    {"reuse", StoredUse::kReuse},
                                                    {"only", StoredUse::kOnly}}),
      .only = config["only"].is_null() ? "" : config["only"].text(),
      .output = read_optional_path(config["output"]),
      .work = read_optional_path(config["work"]),
      .outside = read_optional_path(config["outside"]),
      .config_path = own_config_folders()};
  request.config_path.push_back(config_folder());
  const bool is_dry_run = config["dry_run"].boolean();
  const std::uint64_t seed = read_seed(config["seed"]);
  const std::string device = config["device"].text();
  if (request.stored == StoredUse::kOnly && config["outside"].is_null())
    request.scale.has_outside_data = true;
  if (std::ranges::count(study_names, request.table) == 0) {
    for (const char* key : {"stored", "only", "work", "outside"})
      pass_over(config[key], "is not for the tic-tac-toe tables, which are made in one piece");
    for (const std::string& name :
         request.output.empty() ? study::Words() : tictactoe_tables(request))
      study::refuse_other_files(request.output, name);
    if (request.scale.is_quick && !request.output.empty())
      tictactoe_study::protect_full_tables(tictactoe_tables(request), request.output);
    return [=](const Workplace& workplace) {
      return reproduce_tictactoe(request, is_dry_run, seed, workplace);
    };
  }
  for (const char* key : {"seed", "precision"}) pass_over(config[key], "is fixed by the study");
  if (!request.outside.empty() &&
      !std::filesystem::is_directory(request.outside / "sokoban/boxoban/test")) {
    config["outside"].fail("has no sokoban/boxoban/test; docs/study.md says where to get it");
  }
  return [=](const Workplace& workplace) {
    return reproduce_study(request, is_dry_run, device, workplace);
  };
}

const bool has_reproduce = add_command({.name = "reproduce",
                                        .summary = "rebuild a table of paper/ from nothing",
                                        .prepare = prepare_reproduce,
                                        .keeps_folder = true});

}  // namespace
}  // namespace mctsnet::cli
