#include "experiments/comparison.h"

#include <set>

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "eval/openings.h"
#include "eval/ratings.h"
#include "experiments/settings.h"
#include "experiments/training.h"
#include "experiments/tuning.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;
using Needs = AgentRecipe::Needs;

/// One row, before it is measured.
struct Entrant {
  std::string label;
  Config agent;
  AgentRecipe recipe;
  /// Empty until training has made them.
  std::optional<Networks> networks;
  /// Whether this is the agent's own budget and not one of the extra ones.
  bool is_main = false;

  Budget budget() const { return recipe.budget.value_or(Budget()); }
  /// A time budget comes after any count.
  int rank() const { return budget().seconds ? Budget::kMaxSimulations + 1 : budget().simulations; }
  std::string title() const { return row_title(label, budget()); }
};

class ComparisonPlan {
 public:
  ComparisonPlan(const Config& config, const GamePtr& game)
      : game_(game),
        data_(training_data(config, game)),
        arena_(read_arena(config["comparison"], game->spec(), read_seed(config["seed"]))),
        deciding_(read_decision_settings(config["comparison"], arena_.seed)),
        tunes_(config["comparison"]["tune"].boolean()) {
    const Config agent = config["agent"];
    const Config extra = config["comparison"]["extra_simulations"];
    random_openings(*game, 1, arena_.opening_plies, 0);  // Refuses a length that no game reaches.
    prepare_networks(config);

    std::vector<std::string> baselines;
    for (const auto& [label, baseline] : config["baselines"].entries()) {
      add(label, baseline, extra.has(label) ? extra[label].items() : std::vector<Config>());
      baselines.push_back(label);
    }
    const std::string name = agent["name"].text();
    const std::string label = config["baselines"].has(name) ? name + " (agent)" : name;
    add(label, agent, extra.has("agent") ? extra["agent"].items() : std::vector<Config>());
    subject_ = main_row(label);
    reference_ = main_row(config["comparison"]["reference"].one_of(baselines));
  }

  Comparison run(const Workplace& workplace) {
    ThreadPool& pool = workplace.pool;
    // Made first, so that a fault in it costs no training; no agent sees it until all are tuned.
    Comparison comparison{.test = has_solver() ? data_.exam(Split::kTest, pool) : Examples(game_),
                          .reference = reference_,
                          .subject = subject_};
    if (training_) {
      training_->run(workplace);
      tower_file_ = workplace.folder / kTowerFile;
      model_file_ = workplace.folder / kModelFile;
    }
    const std::vector<AgentFactory> agents = build_agents(pool);

    const Exam test = comparison.test.to_exam();
    if (has_solver()) comparison.random_floor = test.random_floor();
    for (int row = 0; row < std::ssize(entrants_); ++row) {
      comparison.rows.push_back(
          measure(entrants_[row], agents[row], agents[reference_], test, pool));
    }
    relate_to_reference(comparison.rows);
    return comparison;
  }

 private:
  bool has_solver() const { return game_->spec().has_solver; }

  ComparisonRow measure(const Entrant& entrant, const AgentFactory& agent,
                        const AgentFactory& reference, const Exam& test, ThreadPool& pool) {
    deciding_.title = "testing " + entrant.title();
    arena_.title = "playing " + entrant.title();
    ComparisonRow row{.label = entrant.label, .agent = entrant.agent, .budget = entrant.budget()};
    if (has_solver()) row.accuracy = measure_accuracy(agent, test, deciding_, pool);
    row.match = play_match(*game_, agent, reference, arena_, pool);
    spdlog::info(
        "{}: {}score {:.3f}", entrant.title(),
        row.accuracy ? fmt::format("accuracy {:.2f}%, ", 100 * row.accuracy->accuracy.value) : "",
        row.match.score.value);
    return row;
  }

  void relate_to_reference(std::vector<ComparisonRow>& rows) const {
    const ComparisonRow& reference = rows[reference_];
    std::vector<Pairing> pairings;
    for (ComparisonRow& row : rows) {
      row.score_gain = paired_difference(row.match.opening_scores, reference.match.opening_scores);
      if (row.accuracy) {
        row.accuracy_gain = paired_difference(row.accuracy->kept, reference.accuracy->kept);
      }
      pairings.push_back({static_cast<int>(pairings.size()), reference_, row.match.opening_scores});
    }
    if (game_->spec().players != 2) return;
    const std::vector<Estimate> ratings =
        fit_ratings(static_cast<int>(rows.size()), pairings, reference_, arena_.seed);
    for (std::size_t row = 0; row < rows.size(); ++row) rows[row].elo = ratings[row];
  }

  void prepare_networks(const Config& config) {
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
    // A search that was trained with its tower has changed it; its run folder has the original.
    tower_file_ = agent_model_file(agent, needs, game_->spec());
    const fs::path original = tower_file_.parent_path() / kTowerFile;
    if (tower_file_.filename() == kModelFile && fs::exists(original)) tower_file_ = original;
  }

  void add(const std::string& label, const Config& agent, const std::vector<Config>& extra) {
    const AgentRecipe recipe = read_agent(agent, game_);
    check_can_play(agent, recipe, *game_, {.first_ply = arena_.opening_plies});
    std::optional<Networks> networks;
    if (recipe.needs == Needs::kNothing || !agent["checkpoint"].is_null()) {
      networks = load_networks(agent, recipe);
    } else if (recipe.needs == Needs::kSearch && agent.key() != "agent") {
      agent["checkpoint"].fail("a baseline that is a learned search needs a model of its own");
    }
    std::vector<Entrant> rows{{label, agent, recipe, networks, true}};
    std::set<int> budgets{rows.front().rank()};
    for (const Config& simulations : extra) {
      // An agent that does not search has no other budget to be shown at.
      const int count = simulations.integer(0, Budget::kMaxSimulations);
      if (!recipe.budget || !budgets.insert(count).second) continue;
      const Config changed =
          agent.with("simulations", simulations).with("seconds", Config::from_json(nullptr, ""));
      rows.push_back({label, changed, Agents::make(changed, game_), networks});
    }
    std::ranges::sort(rows, {}, &Entrant::rank);
    entrants_.insert(entrants_.end(), rows.begin(), rows.end());
  }

  int main_row(const std::string& label) const {
    const auto row = std::ranges::find_if(entrants_, [&](const Entrant& entrant) {
      return entrant.is_main && entrant.label == label;
    });
    return static_cast<int>(row - entrants_.begin());
  }

  std::vector<AgentFactory> build_agents(ThreadPool& pool) {
    if (tunes_ && !has_solver()) {
      spdlog::warn("no agent is tuned: without a solver there is no accuracy to tune by");
      tunes_ = false;
    }
    const Exam validation = tunes_ ? data_.exam(Split::kValidation, pool).to_exam() : Exam();
    spdlog::info("the baselines' tower is that of {}", tower_file_.string());
    std::vector<AgentFactory> agents;
    for (Entrant& entrant : entrants_) {
      const Needs needs = entrant.recipe.needs;
      if (!entrant.networks) {
        entrant.networks =
            load_networks(needs == Needs::kSearch ? model_file_ : tower_file_, entrant.recipe);
      }
      if (tunes_ && entrant.agent.has("grid") && entrant.rank() > 0) {
        deciding_.title = "tuning " + entrant.title();
        entrant.agent = tune_agent(entrant.agent, judge_by_accuracy(*entrant.networks, game_,
                                                                    validation, deciding_, pool))
                            .front()
                            .agent;
        spdlog::info("tuned {}: {}", entrant.title(), settings_text(grid_settings(entrant.agent)));
      }
      agents.push_back(Agents::make(entrant.agent, game_).build(*entrant.networks));
    }
    return agents;
  }

  GamePtr game_;
  DataSets data_;
  ArenaSettings arena_;
  DecisionSettings deciding_;
  bool tunes_;
  std::optional<Training> training_;
  fs::path tower_file_;
  fs::path model_file_;
  std::vector<Entrant> entrants_;
  int reference_ = 0;
  int subject_ = 0;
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
