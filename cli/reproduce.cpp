#include <spdlog/spdlog.h>

#include "cli/command.h"
#include "core/progress.h"
#include "experiments/resources.h"
#include "experiments/settings.h"
#include "experiments/study/tabulation.h"
#include "experiments/tictactoe/catalog.h"

namespace mctsnet::cli {
namespace {

using study::operator+;

enum class StoredUse { kIgnore, kReuse, kOnly };

struct Reproduction {
  std::string table;
  study::Scale scale;
  StoredUse stored = StoredUse::kIgnore;
  bool is_dry_run = false;
  std::string only;
  /// Each is empty for its default.
  std::filesystem::path output;
  std::filesystem::path work;
  std::filesystem::path outside;
  std::uint64_t seed = 0;
  /// Overrides for every piece.
  study::Words extra;

  /// A quick run must not pass for the paper's, and an installation is left as it is.
  std::filesystem::path output_or(const std::filesystem::path& usual,
                                  const Workplace& workplace) const {
    if (!output.empty()) return output;
    return scale.is_quick || !detail::has_checkout() ? workplace.folder / "results" : usual;
  }
};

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

Outcome reproduce_tictactoe(const Reproduction& wish, const Workplace& workplace) {
  constexpr double kMinutes = 10;
  std::vector<std::string> names{wish.table};
  if (wish.table == "tictactoe") names = tictactoe_study::table_names();
  Outcome outcome = state_cost(names.size(), wish.scale.pick(kMinutes, 1.0));
  if (wish.is_dry_run) return outcome;
  const std::filesystem::path output = wish.output_or(results_folder() / "tictactoe", workplace);
  tictactoe_study::Laboratory lab(workplace, wish.seed, wish.scale.is_quick);
  for (const std::string& name : names)
    add_table(name, tictactoe_study::write_table(name, lab, output), outcome);
  outcome.text += fmt::format("Written to {}\n", output.string());
  return outcome;
}

/// The pieces name it by this link, so that their records hold no path of one machine.
void link_outside_data(const std::filesystem::path& outside, const std::filesystem::path& work) {
  std::filesystem::create_directories(work);
  if (std::error_code absent;
      outside.empty() || std::filesystem::equivalent(outside, work / "outside", absent))
    return;
  if (std::filesystem::is_symlink(work / "outside")) std::filesystem::remove(work / "outside");
  std::filesystem::create_directory_symlink(std::filesystem::absolute(outside), work / "outside");
}

void copy_shipped_results(const std::filesystem::path& output) {
  constexpr auto kAll =
      std::filesystem::copy_options::recursive | std::filesystem::copy_options::skip_existing;
  std::filesystem::copy(results_folder(), output, kAll);
  std::filesystem::copy(pretrained_folder(), output / "models", kAll);
}

/// Hours of results must not give way to a quick run's, nor Boxoban's to generated levels'.
void protect_fuller_records(const std::vector<const study::Piece*>& due, const Reproduction& wish,
                            const study::Runner& runner, study::Archive& archive) {
  for (const bool has_outside_data : {false, true}) {
    if (!has_outside_data && !wish.scale.is_quick) continue;
    const study::Plan plan = study::make_plan({.has_outside_data = has_outside_data});
    const study::Runner fuller(plan, archive, {});
    for (const study::Piece* piece : due) {
      const auto same = std::ranges::find(plan.pieces, piece->name, &study::Piece::name);
      if (same == plan.pieces.end() || fuller.current_record(*same) == nullptr ||
          runner.current_record(*piece) != nullptr)
        continue;
      throw InputError("output: the stored {} is from {}, and would be lost; name another folder",
                       piece->name, wish.scale.is_quick ? "a full run" : "a run with `outside`");
    }
  }
}

Outcome reproduce_study(const Reproduction& wish, const Workplace& workplace) {
  const study::Plan plan = study::make_plan(wish.scale);
  const std::filesystem::path output = wish.output_or(results_folder(), workplace);
  const std::filesystem::path work = wish.work.empty() ? workplace.folder / "pieces" : wish.work;
  if (!detail::has_checkout() && wish.output.empty() && wish.stored != StoredUse::kIgnore)
    copy_shipped_results(output);
  study::Archive archive(output,
                         output == results_folder() ? pretrained_folder() : output / "models");
  study::Runner runner(plan, archive, work);

  std::vector<study::TableDesign> tables = plan.tables;
  std::erase_if(tables, [&](const study::TableDesign& table) {
    return wish.table != "all" && wish.table != table.name;
  });
  std::vector<const study::Piece*> wanted;
  for (const study::TableDesign& table : tables) {
    std::ranges::copy(runner.schedule(study::pieces_of(plan, table.name), false),
                      std::back_inserter(wanted));
  }
  const bool names_one = std::ranges::count(wanted, wish.only, &study::Piece::name) > 0;
  std::erase_if(wanted, [&](const study::Piece* piece) {
    return names_one ? piece->name != wish.only : !piece->name.starts_with(wish.only);
  });
  if (wanted.empty())
    throw InputError("only: no piece of this table has a name that begins with '{}'", wish.only);
  if (wish.stored == StoredUse::kOnly) wanted.clear();
  const std::vector<const study::Piece*> due =
      runner.schedule(wanted, wish.stored == StoredUse::kReuse);

  double minutes = 0;
  for (const study::Piece* piece : due) minutes += wish.scale.pick(piece->minutes, 0.02);
  Outcome outcome = state_cost(due.size(), minutes);
  if (wish.is_dry_run) {
    for (const study::Piece* piece : due) outcome.text += piece->name + '\n';
    return outcome;
  }
  if (!due.empty()) {
    protect_fuller_records(due, wish, runner, archive);
    spdlog::info("if it is stopped, repeat the command with work={}", work.string());
    link_outside_data(wish.outside, work);
  }
  for (const study::Piece* piece : due)
    runner.run(*piece,
               wish.extra + study::Words{fmt::format("threads={}", workplace.pool.threads())});
  // An empty table would take the place of one that another setting made.
  std::erase_if(tables, [&](const study::TableDesign& table) {
    return std::ranges::none_of(study::pieces_of(plan, table.name), [&](const study::Piece* piece) {
      return runner.current_record(*piece) != nullptr;
    });
  });
  if (tables.empty() && wish.stored == StoredUse::kOnly)
    throw InputError("stored=only: {} has no results of this table and setting", output.string());
  for (const study::TableDesign& table : tables)
    add_table(table.name, study::write_table(plan, table, runner, output), outcome);
  outcome.text += fmt::format("Written to {}\n", output.string());
  return outcome;
}

std::filesystem::path read_optional_path(const Config& path) {
  return path.is_null() ? std::filesystem::path() : path.path();
}

Job prepare_reproduce(const Config& config, const GamePtr& /*game*/) {
  std::vector<std::string> study_names{"all"};
  for (const study::TableDesign& table : study::make_plan({}).tables)
    study_names.push_back(table.name);
  Reproduction wish{.table = config["table"].one_of(study_names + study::Words{"tictactoe"} +
                                                    tictactoe_study::table_names()),
                    .scale = {.is_quick = config["quick"].boolean(),
                              .has_outside_data = !config["outside"].is_null()},
                    .stored = config["stored"].choice<StoredUse>({{"ignore", StoredUse::kIgnore},
                                                                  {"reuse", StoredUse::kReuse},
                                                                  {"only", StoredUse::kOnly}}),
                    .is_dry_run = config["dry_run"].boolean(),
                    .only = config["only"].is_null() ? "" : config["only"].text(),
                    .output = read_optional_path(config["output"]),
                    .work = read_optional_path(config["work"]),
                    .outside = read_optional_path(config["outside"]),
                    .seed = read_seed(config["seed"]),
                    .extra = {"device=" + config["device"].text()}};
  if (wish.stored == StoredUse::kOnly && config["outside"].is_null())
    wish.scale.has_outside_data = true;
  if (std::ranges::count(study_names, wish.table) == 0) {
    for (const char* key : {"stored", "only", "work", "outside"})
      pass_over(config[key], "is not for the tic-tac-toe tables, which are made in one piece");
    return [=](const Workplace& workplace) { return reproduce_tictactoe(wish, workplace); };
  }
  for (const char* key : {"seed", "precision"}) pass_over(config[key], "is fixed by the study");
  if (!wish.outside.empty() &&
      !std::filesystem::is_directory(wish.outside / "sokoban/boxoban/test")) {
    config["outside"].fail("has no sokoban/boxoban/test; docs/study.md says where to get it");
  }
  return [=](const Workplace& workplace) { return reproduce_study(wish, workplace); };
}

const bool has_reproduce = add_command({.name = "reproduce",
                                        .summary = "rebuild a table of paper/ from nothing",
                                        .prepare = prepare_reproduce,
                                        .keeps_folder = true});

}  // namespace
}  // namespace mctsnet::cli
