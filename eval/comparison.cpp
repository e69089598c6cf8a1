#include "eval/comparison.h"

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "eval/ratings.h"
#include "eval/records.h"

namespace mctsnet {

Json measure_agent(const Course& course, const AgentFactory& agent, const AgentFactory& reference,
                   const std::string& title, ThreadPool& pool) {
  const Game& game = *course.game;
  DecisionSettings deciding = course.deciding;
  ArenaSettings arena = course.arena;
  deciding.title = "testing " + title;
  arena.title = "playing " + title;
  std::optional<AccuracyResult> answers;
  if (course.test.size() > 0) answers = measure_accuracy(agent, course.test, deciding, pool);
  const MatchResult match = play_match(game, agent, reference, arena, pool);
  spdlog::info("{}: {}score {:.3f}", title,
               answers ? fmt::format("accuracy {:.2f}%, ", 100 * answers->accuracy.value) : "",
               match.score.value);

  // Over the test positions if there are any, since all rows share those. Under a time budget or a
  // clock the mean number of simulations is all there is to say.
  const Cost& cost = answers ? answers->cost : match.cost_of_a;
  Json row{{"agent", nullptr},
           {"simulations", cost.simulations / std::max<std::int64_t>(cost.moves, 1)}};
  put_estimate(row, "accuracy", answers ? std::optional(answers->accuracy) : std::nullopt);
  row["errors"] = answers ? Json(answers->errors) : Json();
  row["mean_value_lost"] = answers ? Json(answers->mean_value_lost) : Json();
  put_estimate(row, "score", match.score);
  row.update({{"wins", match.wins},
              {"draws", match.draws},
              {"losses", match.losses},
              {"cost_per_move", cost_json(cost)},
              {"network_calls_per_game", match.calls_per_game()}});

  Json files = game_files(game, match);
  if (answers) files["positions.jsonl"] = position_lines(game, course.test, course.lines, *answers);
  return {{"row", row},
          {"kept", answers ? answers->kept : std::vector<double>()},
          {"opening_scores", match.opening_scores},
          {"files", files}};
}

Json related_rows(const Course& course, const std::vector<Json>& measured, int reference) {
  const auto count = static_cast<int>(measured.size());
  const auto results = [&](int row, const char* units) {
    return measured[row].at(units).get<std::vector<double>>();
  };
  const auto gain = [&](int row, const char* units) {
    return paired_difference(results(row, units), results(reference, units));
  };
  std::vector<Pairing> pairings;
  pairings.reserve(count);
  for (int row = 0; row < count; ++row)
    pairings.push_back({row, reference, results(row, "opening_scores")});
  std::vector<Estimate> ratings;
  if (course.game->spec().players == 2)
    ratings = fit_ratings(count, pairings, reference, course.arena.seed);

  Json rows = Json::array();
  for (int index = 0; index < count; ++index) {
    Json row = measured[index].at("row");
    put_estimate(row, "accuracy_gain",
                 course.test.size() > 0 ? std::optional(gain(index, "kept")) : std::nullopt);
    put_estimate(row, "score_gain", gain(index, "opening_scores"));
    put_estimate(row, "elo", ratings.empty() ? std::nullopt : std::optional(ratings[index]));
    rows.push_back(std::move(row));
  }
  return rows;
}

Json verdict_of(const Course& course, const std::vector<Json>& measured,
                const ComparisonRoles& roles, const std::function<AgentFactory(int row)>& agent_of,
                ThreadPool& pool) {
  const int subject = roles.contenders.back();
  std::vector<int> baselines(roles.contenders.begin(), roles.contenders.end() - 1);
  const auto best_by = [&](const char* figure) {
    const auto merit = [&](int row) {
      return std::pair(measured[row]["row"][figure].get<double>(), row == roles.reference);
    };
    return std::ranges::max(baselines, {}, merit);
  };
  const auto difference = [&](int row, const char* units) {
    Json found{{"row", row}};
    put_estimate(found, "difference",
                 paired_difference(measured[subject][units].get<std::vector<double>>(),
                                   measured[row][units].get<std::vector<double>>()));
    return found;
  };
  const int strongest = best_by("score");
  const auto is_on_clock = [&](int row) { return std::ranges::count(roles.clocked, row) > 0; };
  std::erase_if(baselines, is_on_clock);
  const bool has_accuracy = course.test.size() > 0 && !is_on_clock(subject) && !baselines.empty();
  Json verdict{{"accuracy", has_accuracy ? difference(best_by("accuracy"), "kept") : Json()}};
  if (course.game->spec().players != 2) {
    verdict["score"] = difference(strongest, "opening_scores");
    return verdict;
  }

  const Json& own = measured[subject]["row"];
  Json& score = verdict["score"] = {
      {"row", roles.reference}, {"score", own["score"]}, {"score_interval", own["score_interval"]}};
  if (strongest == roles.reference) return verdict;
  ArenaSettings arena = course.arena;
  arena.title = "playing against " + roles.titles[strongest];
  const MatchResult match =
      play_match(*course.game, agent_of(subject), agent_of(strongest), arena, pool);
  if (match.score.value <= own["score"].get<double>()) {
    score["row"] = strongest;
    put_estimate(score, "score", match.score);
  }
  return verdict;
}

}  // namespace mctsnet
