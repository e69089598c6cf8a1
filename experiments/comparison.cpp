#include "experiments/comparison.h"

#include <map>

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "core/strings.h"
#include "eval/openings.h"
#include "eval/ratings.h"
#include "experiments/data.h"
#include "experiments/settings.h"
#include "experiments/training.h"
#include "experiments/tuning.h"
#include "mctsnet/network.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;
using Needs = AgentRecipe::Needs;

/// One agent of the config, which has a row for each of its budgets.
struct Entrant {
  std::string label;
  Config agent;
  /// The simulations of its rows, in order; null for its own budget.
  std::vector<Config> budgets;
  /// Whether it gets the model that this run trains.
  bool awaits_training = false;
  std::optional<Player> player;
};

/// A baseline with no budget of its own gets the compared agent's.
Config with_budget_of(const Config& subject, Config baseline) {
  const auto is_unset = [&](const char* key) {
    return !baseline.has(key) || is_default(baseline[key]);
  };
  std::vector keys{"reuse_subtree"};
  if (is_unset("simulations") && is_unset("seconds"))
    keys.insert(keys.end(), {"simulations", "seconds"});
  for (const char* key : keys) {
    if (subject.has(key) && baseline.has(key) && is_unset(key))
      baseline = baseline.with(key, subject[key]);
  }
  return baseline;
}

/// The baselines read the heads of the tower as the search stage leaves it.
void check_heads_keep_learning(const Config& search, Needs needs) {
  const Json frozen = search["frozen"].to_json();
  if (needs == Needs::kSearch && std::count(frozen.begin(), frozen.end(), Json("tower")) == 0 &&
      search["tower_loss_weight"].number(0, 1000) == 0) {
    search["tower_loss_weight"].fail("would move the tower from under the baselines' heads");
  }
}

class ComparisonPlan {
 public:
  ComparisonPlan(const Config& config, const GamePtr& game)
      : game_(game),
        data_(training_data(config, game)),
        arena_(read_arena(config["comparison"], game->spec(), read_seed(config["seed"]))),
        deciding_(read_decision_settings(config["comparison"], arena_.seed)),
        // A puzzle is lost by going round in circles, which no single position shows.
        purpose_(game->spec().is_puzzle || !has_solver() ? Purpose::kPlay : Purpose::kAccuracy),
        tunes_(config["comparison"]["tune"].boolean() && has_solver()) {
    const Config agent = config["agent"];
    const Config extra = config["comparison"]["extra_simulations"];
    random_openings(*game, 1, arena_.opening_plies, 0);  // Refuses a length that no game reaches.
    prepare_training_of(config);

    std::vector<std::string> baselines;
    for (const auto& [label, baseline] : config["baselines"].entries()) {
      read_agent(baseline, game);
      add(label, with_budget_of(agent, baseline), agent, extra, label);
      baseline.ignore();
      baselines.push_back(label);
    }
    const std::string name = agent["name"].text();
    add(config["baselines"].has(name) ? name + " (agent)" : name, agent, agent, extra, "agent");
    reference_ = config["comparison"]["reference"].one_of(baselines);
    if (!training_) {
      DataSettings settings = data_.settings();
      settings.trained_on =
          read_test_data(config, game, entrants_.back().player->networks.file).trained_on;
      data_ = DataSets(game, settings);
      players_ = seat_rows();
    }
  }

  Comparison run(const Workplace& workplace) {
    ThreadPool& pool = workplace.pool;
    // Made first, so that a fault in it costs no training; no agent sees it until all are tuned.
    Comparison comparison{.test = has_solver() ? data_.exam(Split::kTest, pool) : Examples(game_),
                          .is_held_out = data_.is_held_out(Split::kTest)};
    if (training_) {
      training_->run(workplace);
      seat_on_trained(workplace.folder / kModelFile);
      players_ = seat_rows();
    }
    for (const Entrant& entrant : entrants_) {
      for (const Config& budget : entrant.budgets) {
        const int row = static_cast<int>(comparison.rows.size());
        if (budget.is_null() && entrant.label == reference_) comparison.reference = row;
        if (budget.is_null()) comparison.subject = row;
        comparison.rows.push_back(
            {.label = entrant.label, .budget = players_[row].recipe.budget.value_or(Budget())});
        if (tunes_) tune(players_[row], comparison.rows.back(), entrant.awaits_training, pool);
      }
    }

    const Exam test = comparison.test.to_exam();
    if (has_solver()) comparison.random_floor = test.random_floor();
    for (std::size_t row = 0; row < players_.size(); ++row)
      measure(players_[row], players_[comparison.reference], test, comparison.rows[row], pool);
    relate_to_reference(comparison.rows, comparison.reference);
    return comparison;
  }

 private:
  bool has_solver() const { return game_->spec().has_solver; }

  void measure(const Player& player, const Player& reference, const Exam& test, ComparisonRow& row,
               ThreadPool& pool) {
    const std::string title = row_title(row.label, row.budget);
    deciding_.title = "testing " + title;
    arena_.title = "playing " + title;
    row.settings = grid_settings(player.agent, grid_of(player.agent, game_->spec(), purpose_));
    row.credits = player.credits;
    if (has_solver()) row.accuracy = measure_accuracy(player.factory(), test, deciding_, pool);
    row.match = play_match(*game_, player.factory(), reference.factory(), arena_, pool);
    spdlog::info(
        "{}: {}score {:.3f}", title,
        row.accuracy ? fmt::format("accuracy {:.2f}%, ", 100 * row.accuracy->accuracy.value) : "",
        row.match.score.value);
  }

  void relate_to_reference(std::vector<ComparisonRow>& rows, int anchor) const {
    const ComparisonRow& reference = rows[anchor];
    std::vector<Pairing> pairings;
    for (ComparisonRow& row : rows) {
      row.score_gain = paired_difference(row.match.opening_scores, reference.match.opening_scores);
      if (row.accuracy) {
        row.accuracy_gain = paired_difference(row.accuracy->kept, reference.accuracy->kept);
      }
      pairings.push_back({static_cast<int>(pairings.size()), anchor, row.match.opening_scores});
    }
    if (game_->spec().players != 2) return;
    const std::vector<Estimate> ratings =
        fit_ratings(static_cast<int>(rows.size()), pairings, anchor, arena_.seed);
    for (std::size_t row = 0; row < rows.size(); ++row) rows[row].elo = ratings[row];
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
      if (!config.has(key)) continue;
      unused[key].reject_unread();
      config[key].ignore();
    }
  }

  /// Under `key`, `extra` may list further budgets for it.
  void add(const std::string& label, Config agent, const Config& subject, const Config& extra,
           const std::string& key) {
    const AgentRecipe recipe = read_agent(agent, game_);
    const Assignment assignment{.first_ply = arena_.opening_plies};
    check_can_play(agent, recipe, *game_, assignment);
    const bool can_share =
        recipe.needs == Needs::kTower ||
        (recipe.needs == Needs::kSearch && read_agent(subject, game_).needs == Needs::kSearch);
    const bool takes_runs_model =
        can_share && (agent["checkpoint"].is_null() || is_default(agent["checkpoint"]));
    if (recipe.needs == Needs::kSearch && !can_share && agent["checkpoint"].is_null())
      agent["checkpoint"].fail("a baseline that is a learned search needs a model of its own");
    if (takes_runs_model && key != "agent") {
      agent = agent.with("checkpoint", subject["checkpoint"]);
      read_agent(agent, game_);
    }
    Entrant entrant{.label = label,
                    .agent = agent,
                    .awaits_training = takes_runs_model && training_.has_value()};
    if (!entrant.awaits_training) entrant.player = seat_untuned(agent, game_, assignment);
    if (key != "agent") {
      for (const char* part : kSearchParts) {  // The model brings its own.
        if (entrant.awaits_training && agent.has(part)) pass_over(agent[part], "is the model's");
      }
      agent.reject_unread();
    }

    // A time budget comes after any count, and an agent that does not search has no other budget.
    const Budget own = recipe.budget.value_or(Budget());
    std::map<int, Config> budgets{{own.seconds ? Budget::kMaxSimulations + 1 : own.simulations,
                                   Config::from_json(nullptr, "")}};
    for (const Config& simulations : extra.has(key) ? extra[key].items() : std::vector<Config>()) {
      const int count = simulations.integer(0, Budget::kMaxSimulations);
      if (recipe.budget) budgets.emplace(count, simulations);
    }
    for (const auto& [rank, budget] : budgets) entrant.budgets.push_back(budget);
    entrants_.push_back(std::move(entrant));
  }

  void seat_on_trained(const fs::path& file) {
    const Config model = Config::from_json(file.string(), "the run");
    for (Entrant& entrant : entrants_) {
      if (!entrant.awaits_training) continue;
      entrant.player = seat_untuned(entrant.agent.with("checkpoint", model), game_);
      entrant.player->credits.model.replace(0, file.string().size(), "this run's");
    }
  }

  std::vector<Player> seat_rows() const {
    std::vector<Player> players;
    for (const Entrant& entrant : entrants_) {
      for (const Config& budget : entrant.budgets) {
        Player player = *entrant.player;
        if (!budget.is_null()) {
          player = player.with(player.agent.with("simulations", budget)
                                   .with("seconds", Config::from_json(nullptr, "")),
                               game_);
        }
        players.push_back(with_model_constants(player, game_, purpose_));
      }
    }
    level_engines(players);
    return players;
  }

  /// With `stores`, its model keeps what is found.
  void tune(Player& player, const ComparisonRow& row, bool stores, ThreadPool& pool) {
    const Json grid = grid_of(player.agent, game_->spec(), purpose_);
    if (player.recipe.budget && !row.budget.seconds && row.budget.simulations == 0 &&
        purpose_ == Purpose::kAccuracy) {
      player.credits.constants.clear();  // Without a search, none of them changes a move.
      return;
    }
    // Whole games are dear, and what a model carries has had more of them.
    if (grid.empty() || (purpose_ == Purpose::kPlay && player.credits.constants == "tuned")) return;
    std::vector<std::string> pinned;
    for (const auto& [key, values] : grid.items()) {
      if (player.agent[key].is_from_command_line()) pinned.push_back(key);
    }

    const std::string title = row_title(row.label, row.budget);
    deciding_.title = "tuning " + title;
    if (purpose_ == Purpose::kAccuracy && !validation_)
      validation_ = data_.exam(Split::kValidation, pool).to_exam();
    const ArenaSettings levels = tuning_arena(arena_);
    const std::vector<Trial> trials =
        purpose_ == Purpose::kAccuracy
            ? tune_agent(player.agent, grid,
                         judge_by_accuracy(player.networks, game_, *validation_, deciding_, pool))
            : tune_key_by_key(
                  player.agent, grid,
                  judge_by_score(player.agent, grid, player.networks, game_, levels, pool));
    player = player.with(trials.front().agent, game_);
    player.credits.constants =
        pinned.empty() ? "tuned" : "tuned, but for " + detail::join(pinned, ", ");
    const Json best = grid_settings(player.agent, grid);
    spdlog::info("tuned {}: {}", title, settings_text(best));
    if (stores && pinned.empty())
      store_constants(player.networks.file, player.agent, purpose_, best);
  }

  GamePtr game_;
  DataSets data_;
  ArenaSettings arena_;
  DecisionSettings deciding_;
  Purpose purpose_;
  bool tunes_;
  std::optional<Training> training_;
  std::optional<Exam> validation_;
  /// The compared agent comes last.
  std::vector<Entrant> entrants_;
  std::string reference_;
  /// One for each row.
  std::vector<Player> players_;
};

}  // namespace

std::string row_title(const std::string& label, const Budget& budget) {
  return budget.seconds ? fmt::format("{} at {} s a move", label, *budget.seconds)
                        : fmt::format("{} at {} simulations", label, budget.simulations);
}

ComparisonJob prepare_comparison(const Config& config, const GamePtr& game) {
  return [plan = ComparisonPlan(config, game)](const Workplace& workplace) mutable {
    return plan.run(workplace);
  };
}

}  // namespace mctsnet
