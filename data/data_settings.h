#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <utility>
#include <vector>

#include "data/sampling.h"
#include "data/teacher.h"
#include "games/notation.h"

namespace mctsnet {

struct DataSettings {
  /// How many examples each split has, unless the game has fewer.
  int train = 0;
  int validation = 0;
  int test = 0;
  /// If set, the training split is made from these instead of generated.
  std::optional<std::vector<PositionRecord>> imported;
  /// Game records that could not be imported.
  int rejected = 0;
  /// If set, the whole game is enumerated, and this share of it is trained on.
  std::optional<double> exhaustive_share;
  /// The share and the seed of each exhaustive set that the model to be measured was trained on.
  std::vector<std::pair<double, std::uint64_t>> trained_on;
  /// Release 0.1.0 used fewer records and split the copies of a game. Its runs go on with the
  /// examples that they had.
  bool imports_as_first_release = false;
  /// Whether an example is a move and its rewards, for a world model, and not a teacher's label.
  bool transitions = false;

  /// If above 0, positions come from games between searches of this budget, not from random play.
  int player_simulations = 0;
  /// Labelled positions that those begin with, and a digest of them; or empty.
  std::filesystem::path label_file;
  std::uint64_t label_digest = 0;

  double detours = 0;
  double opening_share = 1;
  int exact_from_ply = 0;
  int teacher_simulations = 0;
  /// If set, the teacher searches with this network, or is this engine. `teacher_identity` tells
  /// either from others.
  EvaluatorPtr teacher_network;
  std::shared_ptr<KataGo> katago;
  std::string teacher_identity;
  /// The share of the training split that comes from the teacher's own games.
  double played_share = 0;
  SolverLimits solver_limits;

  /// Validation and test positions lie between these plies, are solved, and allow an error.
  int first_exam_ply = 0;
  int last_exam_ply = 0;

  std::uint64_t seed = 0;
  std::filesystem::path cache;

  TeacherSettings teacher() const {
    return {exact_from_ply, teacher_simulations, seed, solver_limits, teacher_network, katago};
  }
  int size_of(Split split) const {
    return split == Split::kTrain ? train : split == Split::kValidation ? validation : test;
  }
};

}  // namespace mctsnet
