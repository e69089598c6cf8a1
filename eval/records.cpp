#include "eval/records.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/files.h"
#include "games/move_text.h"
#include "games/notation.h"

namespace mctsnet {

Json interval_json(const Estimate& estimate) { return {estimate.low, estimate.high}; }

void put_estimate(Json& json, const std::string& name, const std::optional<Estimate>& estimate) {
  json[name] = estimate ? Json(estimate->value) : Json();
  json[name + "_interval"] = estimate ? interval_json(*estimate) : Json();
}

Json cost_json(const Cost& cost) {
  const auto moves = static_cast<double>(std::max<std::int64_t>(cost.moves, 1));
  return {{"simulations", static_cast<double>(cost.simulations) / moves},
          {"network_calls", static_cast<double>(cost.network_calls) / moves},
          {"nodes", static_cast<double>(cost.nodes) / moves},
          {"cutoffs", static_cast<double>(cost.cutoffs) / moves},
          {"seconds", cost.seconds / moves}};
}

Json match_json(const MatchResult& match) {
  Json json{{"games", match.games.size()}, {"wins", match.wins},
            {"draws", match.draws},        {"losses", match.losses},
            {"score", match.score.value},  {"interval", interval_json(match.score)}};
  put_estimate(json, "elo", match.elo);
  json["distinct_games"] = match.distinct_games;
  json["cost_per_move"] = {{"a", cost_json(match.cost_of_a)}, {"b", cost_json(match.cost_of_b)}};
  json["network_calls_per_game"] = match.calls_per_game();
  json["seconds_per_game"] = match.cost_of_a.seconds / std::ssize(match.games);
  return json;
}

Json accuracy_json(const AccuracyResult& result) {
  return {{"positions", result.moves.size()},           {"accuracy", result.accuracy.value},
          {"interval", interval_json(result.accuracy)}, {"errors", result.errors},
          {"mean_value_lost", result.mean_value_lost},  {"cost_per_move", cost_json(result.cost)}};
}

Json phases_json(const GameSpec& spec, const std::vector<Line>& lines,
                 const AccuracyResult& result) {
  const int length = std::max(spec.max_plies / 5, 1);
  std::map<int, std::vector<double>> kept_by_phase;
  for (std::size_t index = 0; index < lines.size(); ++index)
    kept_by_phase[lines[index].ply() / length].push_back(result.kept[index]);
  Json phases = Json::array();
  for (const auto& [phase, kept] : kept_by_phase) {
    const auto count = static_cast<int>(kept.size());
    const auto errors = static_cast<int>(std::ranges::count(kept, 0));
    const Estimate accuracy = wilson_interval(count - errors, count);
    phases.push_back({{"first_ply", phase * length},
                      {"last_ply", ((phase + 1) * length) - 1},
                      {"positions", count},
                      {"errors", errors},
                      {"accuracy", accuracy.value},
                      {"interval", interval_json(accuracy)}});
  }
  return phases;
}

std::string game_lines(const Game& game, const MatchResult& match) {
  return game_lines(game, match, Json::object());
}

std::string game_lines(const Game& game, const MatchResult& match, const Json& labels) {
  std::string text;
  for (const PlayedGame& played : match.games) {
    Json line = labels;
    line.update({{"opening", played.opening},
                 {"seat_of_a", played.seat_of_a},
                 {"score", played.score},
                 {"returns", std::vector(played.returns.begin(),
                                         played.returns.begin() + game.spec().players)},
                 {"moves", move_texts(game, played.line)}});
    if (played.line.resigned) line["resigned"] = *played.line.resigned;
    if (const Notation* notation = game.notation()) {
      if (!played.line.origin.empty()) line["setup"] = notation->setup_text(played.line.origin);
      if (const auto lurd = notation->solution_text(played.line); lurd && played.score == 1) {
        line["solution"] = *lurd;
      }
    }
    text += json_text(line) + '\n';
  }
  return text;
}

std::map<std::string, std::string> game_files(const Game& game, const MatchResult& match) {
  std::map<std::string, std::string> files{{"games.jsonl", game_lines(game, match)}};
  const Notation* notation = game.notation();
  if (notation == nullptr || notation->extension().empty()) return files;
  std::vector<Line> lines;
  lines.reserve(match.games.size());
  for (const PlayedGame& played : match.games) lines.push_back(played.line);
  files["games" + notation->extension()] = notation->write(lines);
  return files;
}

void save_games(const Game& game, const MatchResult& match, const std::filesystem::path& folder) {
  for (const auto& [name, content] : game_files(game, match)) write_file(folder / name, content);
}

std::string position_lines(const Game& game, const Exam& exam, const std::vector<Line>& lines,
                           const AccuracyResult& result) {
  std::string text;
  for (int index = 0; index < exam.size(); ++index) {
    const StateView state = exam.positions[index];
    const Solution& solution = exam.solutions[index];
    const Json line{{"position", line_text(game, lines[index])},
                    {"value", solution.values[game.mover(state)]},
                    {"best", action_texts(game, state, solution.best_moves())},
                    {"move", game.action_text(state, result.moves[index])},
                    {"value_lost", result.value_lost[index]}};
    text += line.dump() + '\n';
  }
  return text;
}

std::vector<std::string> action_texts(const Game& game, StateView state,
                                      const std::vector<Action>& actions) {
  std::vector<std::string> texts;
  texts.reserve(actions.size());
  for (const Action action : actions) texts.push_back(game.action_text(state, action));
  return texts;
}

}  // namespace mctsnet
