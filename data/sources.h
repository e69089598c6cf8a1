// The ways in which a split is made. DataSets chooses among them.
#pragma once

#include "data/data_settings.h"

namespace mctsnet::detail {

struct SplitOrder {
  GamePtr game;
  const DataSettings& settings;
  Split split;
  ThreadPool& pool;
};

/// Positions from careful random play, labelled by the teacher.
Examples from_random_play(const SplitOrder& order);

/// Positions from games between searches, and from a file of labels.
Examples from_games(const SplitOrder& order);

/// Positions from games that KataGo plays against itself.
Examples from_katago_games(const SplitOrder& order);

/// Adds training positions from the teacher's games until `examples` has `wanted`, or they run out.
void add_teachers_games(const SplitOrder& order, int wanted, Examples& examples);

/// Positions along the shortest solutions of a puzzle's levels, generated or imported.
Examples from_levels(const SplitOrder& order);

/// Imported positions, labelled by the teacher, and the moves and results of imported games.
Examples from_files(const SplitOrder& order);

/// The same for a game and its copies, though they be turned, or cut short after the opening.
std::uint64_t kinship_of(const Game& game, const PositionRecord& record);

/// An example for each move that somebody played: the position, the move and the rewards to come.
void add_played_moves(const PositionRecord& record, Examples& examples);

/// Which of the imported records are games that are held out for validation: every tenth, until
/// they have `settings.validation` moves between them. A copy goes where its game went.
std::vector<bool> held_out_games(const Game& game, const DataSettings& settings);

/// A share of all the game's positions or transitions for training, the same for validation, and
/// the rest for the test.
Examples from_enumeration(const SplitOrder& order);

/// Transitions from uniformly random play.
Examples from_random_transitions(const SplitOrder& order);

}  // namespace mctsnet::detail
