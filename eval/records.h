// Results as JSON: summaries for `--json`, and a line a game or a position for users' own analysis.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/json.h"
#include "eval/accuracy.h"
#include "eval/arena.h"

namespace mctsnet {

/// [low, high]
Json interval_json(const Estimate& estimate);

/// Sets NAME and NAME_interval, or both to null.
void put_estimate(Json& json, const std::string& name, const std::optional<Estimate>& estimate);

/// Means for one move.
Json cost_json(const Cost& cost);

Json match_json(const MatchResult& match);
Json accuracy_json(const AccuracyResult& result);
/// The same by fifths of the longest game, leaving out those that none of `lines` ends in.
Json phases_json(const GameSpec& spec, const std::vector<Line>& lines,
                 const AccuracyResult& result);

/// One object a line, in the order of play.
std::string game_lines(const Game& game, const MatchResult& match);
/// The same, each led by the fields of the object `labels`, for a file of several matches.
std::string game_lines(const Game& game, const MatchResult& match, const Json& labels);

/// Those lines as `games.jsonl`, and the games in the game's own format if it writes one.
std::map<std::string, std::string> game_files(const Game& game, const MatchResult& match);
void save_games(const Game& game, const MatchResult& match, const std::filesystem::path& folder);

/// One object a line, in the exam's order. `lines` lead to its positions.
std::string position_lines(const Game& game, const Exam& exam, const std::vector<Line>& lines,
                           const AccuracyResult& result);

/// The texts of actions that are all legal in `state`.
std::vector<std::string> action_texts(const Game& game, StateView state,
                                      const std::vector<Action>& actions);

}  // namespace mctsnet
