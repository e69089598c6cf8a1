#include <cmath>
#include <numeric>
#include <set>

#include "agents/lineup.h"
#include "data/agreement.h"
#include "data/keys.h"
#include "data/teacher.h"
#include "eval/keys.h"
#include "eval/records.h"
#include "jobs/command.h"
#include "report/inspect/survey.h"
#include "report/tables.h"

namespace mctsnet::cli {
namespace {

struct Subject {
  std::string name;
  int simulations = 0;
  Player player;
};

std::set<int> read_budgets(const Config& config) {
  if (!config["agent"].has("simulations"))
    config["agent"]["name"].fail("has no budget of simulations");
  const int own = config["agent"]["simulations"].integer(0, Budget::kMaxSimulations);
  std::set<int> budgets;
  for (const Config& factor : config["budgets"].items()) {
    budgets.insert(static_cast<int>(std::lround(own * factor.number(0, 1000))));
  }
  if (budgets.empty()) config["budgets"].fail("needs a number");
  return budgets;
}

void add_subjects(const Config& agent, const std::string& name, const std::set<int>& budgets,
                  const GamePtr& game, std::vector<Subject>& subjects) {
  const AgentRecipe recipe = read_agent(agent, game);
  if (!recipe.budget) agent["name"].fail("grows no tree");
  if (!recipe.budget->counts_simulations())
    agent[recipe.budget->clock ? "calls" : "seconds"].fail(
        "must be null: trees are compared by simulations");
  if (agent["model"].text() != "rules")
    agent["model"].fail("must be rules, which the solver knows");
  // A baseline without a network still has the agent's checkpoint.
  const Player untuned = recipe.needs == AgentRecipe::Needs::kNothing ? Player{agent, recipe}
                                                                      : seat_untuned(agent, game);
  if (untuned.recipe.planning_model.game != game)
    agent["checkpoint"].fail("was trained in the sham; set the agent's model to rules");
  for (const int budget : budgets) {
    const Player scaled =
        untuned.with(untuned.agent.with("simulations", Config::from_json(budget, "budgets")), game);
    subjects.push_back({name, budget, with_model_constants(scaled, game, Purpose::kAccuracy)});
  }
}

/// A sampled split holds only positions that allow an error, and so none that is lost. These are
/// drawn in the same way, and all kept.
Examples solved_examples(const GamePtr& game, const DataSets& data, Split split, ThreadPool& pool) {
  const DataSettings& settings = data.settings();
  Examples examples(game);
  if (settings.exhaustive_share || game->spec().is_puzzle) {
    examples = data.get(split, pool);
  } else {
    const std::vector<Line> lines =
        PositionSampler(*game, split, settings.seed)
            .for_exam(settings.size_of(split), settings.first_exam_ply, settings.last_exam_ply);
    TeacherSettings teaching = settings.teacher();
    teaching.exact_from_ply = 0;
    examples.add(lines, Teacher(game, teaching).label(lines, pool));
  }
  return split == Split::kTest ? data.unseen(examples, pool) : examples;
}

SolvedPositions with_solutions(const Examples& examples) {
  SolvedPositions solved;
  for (int index = 0; index < examples.size(); ++index) {
    if (examples.game().spec().has_solver && !examples.is_exact(index)) continue;
    solved.positions.push_back(examples.state(index));
    solved.solutions.push_back(examples.solution(index));
  }
  return solved;
}

double root_mean_square(const std::vector<float>& entries) {
  const double total = std::inner_product(entries.begin(), entries.end(), entries.begin(), 0.0);
  return std::sqrt(total / static_cast<double>(entries.size()));
}

Job prepare_probe(const Config& config, const GamePtr& game) {
  const bool has_solver = game->spec().has_solver;
  const SolverFactory solvers =
      has_solver ? solvers_for(game, read_solver_limits(config["solver"])) : nullptr;
  const std::set<int> budgets = read_budgets(config);
  const std::string name = config["agent"]["name"].text();
  const std::string other = config["baseline"]["name"].text();
  std::vector<Subject> subjects;
  add_subjects(config["agent"], name, budgets, game, subjects);
  add_subjects(config["baseline"], other == name ? "baseline" : other, budgets, game, subjects);
  const std::filesystem::path& model = subjects.front().player.networks.file;
  const DataSets data(game, read_test_data(config, game, model));
  if (has_solver && !config["positions"].is_null())
    config["positions"].fail("serves only a game without a solver");
  std::optional<Agreement> agreement;
  if (!has_solver) agreement.emplace(config, game, model);
  const DecisionSettings deciding = read_decision_settings(config, read_seed(config["seed"]));

  return [=](const Workplace& workplace) {
    const auto positions_of = [&](Split split) {
      return with_solutions(agreement ? agreement->get(split, workplace.pool)
                                      : solved_examples(game, data, split, workplace.pool));
    };
    const SolvedPositions test = positions_of(Split::kTest);
    const SolvedPositions fitting = positions_of(Split::kValidation);
    Json rows;
    for (const Subject& subject : subjects) {
      const auto survey_of = [&](const SolvedPositions& solved) {
        return survey_searches(*game, subject.player.factory(), solved, solvers, deciding,
                               workplace.pool);
      };
      const Survey survey = survey_of(test);
      const auto explained_by = [&](const std::vector<double>& guesses) {
        const double share = explained_variance(guesses, survey.roots.targets);
        return std::isnan(share) ? Json() : Json(share);
      };
      Json row{{"agent", subject.name}, {"simulations", subject.simulations}};
      row.update(subject.player.credits.json());
      put_estimate(row, "accuracy", survey.accuracy);
      row.update({{"mean_depth", survey.mean_depth},
                  {"greatest_depth", survey.greatest_depth},
                  {"width", survey.width},
                  {"best_share", survey.best_share},
                  {"refutation_share", has_solver ? Json(survey.refutation_share) : Json()},
                  {"value_r2", explained_by(survey.estimates)},
                  {"probe_r2", nullptr},
                  {"memory_size", nullptr}});
      if (!survey.roots.vectors.empty()) {
        row["memory_size"] = root_mean_square(survey.roots.vectors);
        row["probe_r2"] = explained_by(probe_linearly(survey_of(fitting).roots, survey.roots));
      }
      rows.push_back(row);
    }
    const auto examined = std::ranges::count_if(test.solutions, &Solution::allows_error);
    const Json result{{"positions", test.positions.size()},
                      {"examined", examined},
                      {"held_out", data.is_held_out(Split::kTest)},
                      {"against", agreement ? agreement->against() : "solver"},
                      {"rows", rows}};
    return Outcome{result,
                   (agreement ? agreement->text() + "\n\n" : "") +
                       result_table(result, reported_figures(), {"model", "constants"}).markdown()};
  };
}

const bool has_probe =
    add_command({.name = "probe",
                 .summary = "what a search's trees look like and know, over many positions",
                 .prepare = prepare_probe,
                 .keeps_folder = true,
                 .foreign_sections = {"comparison", "trainer", "network"}});

}  // namespace
}  // namespace mctsnet::cli
