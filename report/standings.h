// A tournament's result as tables, JSON and plots.
#pragma once

#include <filesystem>

#include "core/json.h"
#include "eval/tournament.h"
#include "report/table.h"

namespace mctsnet {

/// Each entrant's rating, score and cost, for people.
Table standings_table(const TournamentResult& result);

/// Each row's score against each column.
Table cross_table(const TournamentResult& result);

Json tournament_json(const TournamentResult& result);

/// Writes standings.csv, cross_table.csv and, for each kind of cost, score_by_COST.svg and
/// elo_by_COST.svg. If any entrant is a checkpoint the costs are training's, otherwise a move's.
void save_standings(const TournamentResult& result, const std::filesystem::path& folder);

}  // namespace mctsnet
