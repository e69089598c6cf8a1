// One agent against the baselines on the same tower: train it, tune everyone on validation
// positions, and only then measure accuracy on the test positions and play the arena.

#include <cctype>

#include <spdlog/spdlog.h>

#include "agents/grid.h"
#include "agents/judges.h"
#include "cli/commands/compare_lineup.h"
#include "core/files.h"
#include "core/fingerprint.h"
#include "core/model_file.h"
#include "core/strings.h"
#include "data/keys.h"
#include "eval/comparison.h"
#include "eval/keys.h"
#include "eval/openings.h"
#include "jobs/command.h"
#include "jobs/shared_results.h"
#include "report/comparison_text.h"
#include "train/training.h"

namespace mctsnet::cli {
namespace {

using Needs = AgentRecipe::Needs;

/// The baselines read the heads of the tower as the search stage leaves it.
void check_heads_keep_learning(const Config& search, Needs needs) {
  const Json frozen = search["frozen"].to_json();
  if (needs == Needs::kSearch && std::count(frozen.begin(), frozen.end(), Json("tower")) == 0 &&
      search["tower_loss_weight"].number(0, 1000) == 0) {
    search["tower_loss_weight"].fail("would move the tower from under the baselines' heads");
  }
}

void save_row(const Json& row, const Json& files, std::size_t index,
              const std::filesystem::path& run) {
  std::string label = row["agent"];
  std::ranges::replace_if(
      label, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  const std::string folder = fmt::format("{}-{}-{}", index, label, row["simulations"].dump());
  for (const auto& [name, content] : files.items())
    write_file(run / "rows" / folder / name, content.get<std::string>());
}

class Comparison {
 public:
  Comparison(const Config& config, const GamePtr& game)
      : game_(game),
        data_(training_data(config, game)),
        arena_(read_arena(config["comparison"], game->spec(), read_seed(config["seed"]))),
        deciding_(read_decision_settings(config["comparison"], arena_.seed)),
        // No single position shows a puzzle's going round in circles, or how a clock is spent.
        purpose_(game->spec().is_puzzle || !has_solver() || is_on_clock(config["agent"])
                     ? Purpose::kPlay
                     : Purpose::kAccuracy),
        tunes_(config["comparison"]["tune"].boolean() && has_solver()) {
    random_openings(*game, 1, arena_.opening_plies, 0);  // Refuses a length that no game reaches.
    prepare_training_of(config);
    lineup_.emplace(config, game, Assignment{.first_ply = arena_.opening_plies});
    if (!training_) rows_ = lineup_->rows({}, purpose_);
    if (!training_ || !config["init"].is_null()) {
      const std::filesystem::path model =
          training_ ? model_file(config["init"].path()) : rows_.back().player.networks.file;
      DataSettings settings = data_.settings();
      if (std::filesystem::exists(model))
        settings.trained_on = read_test_data(config, game, model).trained_on;
      data_ = DataSets(game, settings);
    }
    conditions_ = fingerprint(
        config, {}, kResultVersion,
        {"agent", "baselines", "trainer", "network", "init", "init_parts", "gigabytes"});
    for (const Split split : {Split::kValidation, Split::kTest})
      conditions_ += data_.path(split).filename().string();
    conditions_ += json_text(data_.settings().trained_on);
  }

  Outcome operator()(const Workplace& workplace) {
    // Made first, so that a fault in it costs no training; no agent sees it until all are tuned.
    const Examples test = has_solver() ? data_.exam(Split::kTest, workplace.pool) : Examples(game_);
    if (training_) {
      training_->run(workplace);
      rows_ = lineup_->rows(workplace.folder / kModelFile, purpose_);
    }
    if (tunes_) tune_rows(workplace);

    ComparisonRoles roles;
    for (int index = 0; const ComparedRow& row : rows_) {
      roles.titles.push_back(row.title());
      if (row.is_main && row.label == lineup_->reference()) roles.reference = index;
      if (row.is_main) roles.contenders.push_back(index);
      if (is_on_clock(row.player.agent)) roles.clocked.push_back(index);
      ++index;
    }
    const Course course{game_, test.to_exam(), test.lines(), deciding_, arena_};
    const std::vector<Json> measured = measure_rows(course, roles.reference, workplace);
    const Json rows = described_rows(course, measured, roles.reference, workplace);
    Json reference;
    for (const char* label : {"agent", "simulations", "clock"}) {
      if (rows[roles.reference].contains(label)) reference[label] = rows[roles.reference][label];
    }
    const Json result{
        {"game", game_->spec().identity()},
        {"positions", test.size()},
        {"held_out", data_.is_held_out(Split::kTest)},
        {"random_floor", has_solver() ? Json(course.test.random_floor()) : Json()},
        {"games", arena_.games},
        {"reference", reference},
        {"rows", rows},
        {"verdict", verdict_of(
                        course, measured, roles,
                        [&](int row) { return rows_[row].player.factory(); }, workplace.pool)}};
    const std::string text = comparison_text(result, roles, game_->spec().is_puzzle);
    write_file(workplace.folder / "table.md", text);
    spdlog::info("the table is saved as {}", (workplace.folder / "table.md").string());
    return {result, text};
  }

 private:
  bool has_solver() const { return game_->spec().has_solver; }
  Json grid_for(const Player& player) const {
    return grid_of(player.agent, game_->spec(), purpose_);
  }

  void prepare_training_of(const Config& config) {
    const Config agent = config["agent"];
    config["trainer"]["name"].one_of({"supervised"});
    const Needs needs = read_agent(agent, game_).needs;
    if (needs == Needs::kNothing) {
      agent["name"].fail("the compared agent needs a network, whose tower the baselines share");
    }
    if (agent["checkpoint"].is_null()) {
      training_ = prepare_training(config, game_, data_);
      if (const Config pause = config["trainer"]["pause_at"]; !pause.is_null()) {
        pause.fail("a comparison needs a finished model; stop it with Ctrl-C instead");
      }
      if (!training_->has_trained_tower) {
        config["trainer"]["tower_share"].fail("leaves the baselines an untrained tower");
      }
      if (training_->leaves_search_untrained) {
        config["trainer"]["tower_share"].fail("leaves the search no step");
      }
      check_heads_keep_learning(config["trainer"]["search"], needs);
      return;
    }
    // Nothing is trained, but a bad key is still a mistake.
    const Config unused =
        config.with("agent", agent.with("checkpoint", Config::from_json(nullptr, "")));
    prepare_training(unused, game_, data_);
    for (const char* key : {"network", "trainer", "init", "init_parts", "gigabytes"}) {
      unused[key].reject_unread();
      config[key].ignore();
    }
  }

  std::vector<std::string> pinned_keys(const Player& player) const {
    std::vector<std::string> pinned;
    const Json grid = grid_for(player);
    for (const auto& [key, values] : grid.items()) {
      if (player.agent[key].is_from_command_line()) pinned.push_back(key);
    }
    return pinned;
  }

  /// The same for a baseline in each job that gives it the same tower. Empty for an agent that
  /// rests on more than that.
  std::string sharing_key(const Player& player) const {
    Json settings = player.agent.to_json();
    if (player.recipe.needs == Needs::kSearch || player.recipe.value_file ||
        settings.value("model", Json("rules")) != "rules" || settings["name"] == "gtp") {
      return "";
    }
    settings["checkpoint"] = player.networks.tower ? tower_identity(player.networks.file) : 0;
    return json_text({conditions_, settings, player.credits.engine, pinned_keys(player)});
  }

  /// The best values of its grid.
  Json best_settings(const ComparedRow& row, ThreadPool& pool) {
    const Player& player = row.player;
    const Json grid = grid_for(player);
    DecisionSettings deciding = deciding_;
    deciding.title = "tuning " + row.title();
    if (purpose_ == Purpose::kAccuracy && !validation_)
      validation_ = data_.exam(Split::kValidation, pool).to_exam();
    const ArenaSettings levels = tuning_arena(arena_);
    const std::vector<Trial> trials =
        purpose_ == Purpose::kAccuracy
            ? tune_agent(player.agent, grid,
                         judge_by_accuracy(player.networks, game_, *validation_, deciding, pool))
            : tune_key_by_key(
                  player.agent, grid,
                  judge_by_score(player.agent, grid, player.networks, game_, levels, pool));
    Json best = grid_settings(trials.front().agent, grid);
    spdlog::info("tuned {}: {}", row.title(), settings_text(best));
    return best;
  }

  void tune_rows(const Workplace& workplace) {
    std::vector<ComparedRow*> due;
    std::vector<std::string> keys;
    for (ComparedRow& row : rows_) {
      Player& player = row.player;
      const std::optional<Budget>& budget = player.recipe.budget;
      if (budget && budget->counts_simulations() && budget->simulations == 0 &&
          purpose_ == Purpose::kAccuracy) {
        player.credits.constants.clear();  // Without a search, none of them changes a move.
        continue;
      }
      // Whole games are dear, and what a model carries has had more of them.
      if (grid_for(player).empty() ||
          (purpose_ == Purpose::kPlay && player.credits.constants == "tuned"))
        continue;
      due.push_back(&row);
      keys.push_back(sharing_key(player));
    }
    const std::vector<Json> found = once_in_sweep(workplace, keys, [&](std::size_t index) {
      return best_settings(*due[index], workplace.pool);
    });

    for (std::size_t index = 0; index < due.size(); ++index) {
      Player& player = due[index]->player;
      const std::vector<std::string> pinned = pinned_keys(player);
      Config agent = player.agent;
      for (const auto& [key, value] : found[index].items())
        agent = agent.with(key, Config::from_json(value, "tuning"));
      player = player.with(agent, game_);
      player.credits.constants =
          pinned.empty() ? "tuned" : "tuned, but for " + detail::join(pinned, ", ");
      if (due[index]->is_on_trained && pinned.empty())
        store_constants(player.networks.file, player.agent, purpose_, found[index]);
    }
  }

  std::vector<Json> measure_rows(const Course& course, int reference,
                                 const Workplace& workplace) const {
    const Player& opponent = rows_[reference].player;
    const std::string against = sharing_key(opponent);
    std::vector<std::string> keys;
    for (const ComparedRow& row : rows_) {
      const std::string own = sharing_key(row.player);
      keys.push_back(own.empty() || against.empty() ? "" : own + against);
    }
    return once_in_sweep(workplace, keys, [&](std::size_t row) {
      return measure_agent(course, rows_[row].player.factory(), opponent.factory(),
                           rows_[row].title(), workplace.pool);
    });
  }

  Json described_rows(const Course& course, const std::vector<Json>& measured, int reference,
                      const Workplace& workplace) const {
    Json rows = related_rows(course, measured, reference);
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const Player& player = rows_[index].player;
      rows[index]["agent"] = rows_[index].label;
      if (is_on_clock(player.agent)) rows[index]["clock"] = player.recipe.budget->clock->calls;
      rows[index]["settings"] = grid_settings(player.agent, grid_for(player));
      rows[index].update(player.credits.json());
      save_row(rows[index], measured[index]["files"], index, workplace.folder);
    }
    return rows;
  }

  GamePtr game_;
  DataSets data_;
  ArenaSettings arena_;
  DecisionSettings deciding_;
  Purpose purpose_;
  bool tunes_;
  std::optional<Training> training_;
  std::optional<ComparedLineup> lineup_;
  std::vector<ComparedRow> rows_;
  std::optional<Exam> validation_;
  /// All but the agents that a row's result depends on.
  std::string conditions_;
};

Job prepare_compare(const Config& config, const GamePtr& game) { return Comparison(config, game); }

const bool has_compare =
    add_command({.name = "compare",
                 .summary = "train an agent, tune the baselines, and compare them",
                 .prepare = prepare_compare,
                 .keeps_folder = true,
                 .uses_ranks = true});

}  // namespace
}  // namespace mctsnet::cli
