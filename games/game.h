// The rules of a game, with its type erased, so that each search is compiled once.
//
// The one convention for values: a value is the expected sum of the rewards still to come, for
// each player by seat number, and discounted only where GameSpec::discount says so. Nothing flips a
// sign by ply; whoever wants the mover's view indexes by the mover, whom the state names.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/random.h"
#include "games/gtp_rules.h"
#include "games/picture.h"
#include "games/state.h"

namespace mctsnet {

class Notation;
class Solver;
struct SolverLimits;

inline constexpr int kMaxPlayers = 4;
inline constexpr int kMaxActions = 384;
/// The mover of a state in which the dice decide.
inline constexpr int kChance = -1;

/// A player's move, or an outcome of chance.
using Action = int;

/// A number for each player: a reward, a return or a value.
struct PlayerValues : std::array<float, kMaxPlayers> {
  PlayerValues& operator+=(const PlayerValues& other) {
    for (int player = 0; player < kMaxPlayers; ++player) (*this)[player] += other[player];
    return *this;
  }
  friend PlayerValues operator+(PlayerValues left, const PlayerValues& right) {
    return left += right;
  }
  friend PlayerValues operator*(float factor, PlayerValues values) {
    for (float& value : values) value *= factor;
    return values;
  }
};

/// `value` for `player` and its negative for the other of two.
inline PlayerValues zero_sum(int player, float value) {
  PlayerValues values{};
  values[player] = value;
  values[1 - player] = 0 - value;  // Not -value, which would make a draw "-0".
  return values;
}

/// Writes the players' values in turn from `viewpoint` on, and returns the end of what it wrote.
template <class Out>
Out write_from_viewpoint(const PlayerValues& values, int viewpoint, int players, Out out) {
  return std::rotate_copy(values.begin(), values.begin() + viewpoint, values.begin() + players,
                          out);
}

/// A list that lives on the stack, so that listing moves allocates nothing.
class ActionList {
 public:
  void push_back(Action action) { actions_[size_++] = static_cast<std::int16_t>(action); }
  /// For a list that ascends, as the rules' do.
  bool contains(Action action) const { return std::binary_search(begin(), end(), action); }
  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Action operator[](int index) const { return actions_[index]; }
  const std::int16_t* begin() const { return actions_.data(); }
  const std::int16_t* end() const { return actions_.data() + size_; }

 private:
  std::array<std::int16_t, kMaxActions> actions_;
  int size_ = 0;
};

/// Where in a game things are measured, unless the config says otherwise.
struct Landmarks {
  /// The length of the arena's random openings.
  int opening_plies = 0;
  /// From here on the solver is quick enough to label a training set.
  int exact_from_ply = 0;
  /// Accuracy is measured between these plies, both included.
  int first_test_ply = 0;
  int last_test_ply = 0;
  /// Before this ply the solver has no hope of finishing.
  int solvable_from_ply = 0;
  /// Whether `data=games` draws on games between searches, as it can where they are quick to solve.
  bool is_tested_in_games = false;
};

/// Further planes that follow from a position's own, and that a small network is slow to work out.
struct Hints {
  int planes = 0;
  /// Is handed one position's planes, followed by `planes` zeroed ones.
  std::function<void(std::span<float>)> write{};
};

/// All but the name has an initialiser, so that a game may leave it out without a warning.
struct GameSpec {
  std::string name;
  /// Whatever else tells two games of one name apart, such as "7x6".
  std::string variant{};
  /// Raised whenever rules, encoding or state layout change: stored files carry it.
  int version = 1;
  int players = 2;
  /// Players' actions are 0 .. actions - 1.
  int actions = 0;
  /// A position is encoded as [planes, height, width], from the mover's side.
  int planes = 0;
  int height = 0;
  int width = 0;
  /// The identity included.
  int symmetries = 1;
  int max_plies = 0;
  /// From no position does a return lie outside [-max_return, max_return].
  float max_return = 1;
  /// Two players, and one reward at the end: 1 and -1, or 0 each.
  bool win_draw_loss = false;
  /// A reward that comes n moves later counts discount^n. Puzzles use it to prefer short solutions.
  float discount = 1;
  /// One player, and many starts: see Game::level.
  bool is_puzzle = false;
  /// False where not even late positions can be solved.
  bool has_solver = true;
  /// Whether a line of two fields in a position file is the moves and a score, as in Pons' files.
  bool lists_scores = false;
  Landmarks landmarks{};
  /// Settings that change examples but leave a model usable, such as a limit on steps. A cached
  /// data set is reused only where this is the same.
  std::string data_variant{};
  Hints hints{};

  int encoded_size() const { return planes * height * width; }
  /// Such as "connect4 7x6 v1".
  std::string identity() const;
};

/// Immutable, and safe to share between threads. Most games come from `make_game` in rules.h.
class Game {
 public:
  virtual ~Game() = default;

  virtual const GameSpec& spec() const = 0;
  virtual State start() const = 0;
  /// A puzzle's solvable start, generated from `seed`. Any other game has only the one start.
  virtual State level(std::uint64_t seed) const = 0;

  virtual bool is_over(StateView state) const = 0;
  /// Whether a puzzle is over because its goal was reached.
  virtual bool is_solved(StateView state) const = 0;
  /// Whether a puzzle is over only because its steps ran out, which its planes do not show. A
  /// puzzle that can also be lost on the board must say which it is.
  virtual bool is_out_of_steps(StateView state) const {
    return spec().is_puzzle && is_over(state) && !is_solved(state);
  }
  /// A player, or kChance. Meaningless once the game is over.
  virtual int mover(StateView state) const = 0;
  /// The mover's actions or chance's outcomes, ascending. None once the game is over.
  virtual ActionList legal_actions(StateView state) const = 0;
  virtual double chance_probability(StateView state, Action outcome) const = 0;

  /// Applies a legal action in place and returns its rewards.
  virtual PlayerValues play(StateRef state, Action action) const = 0;
  /// `play` on each state. Searches call this, so that a learned model can answer in one pass.
  virtual std::vector<PlayerValues> play_all(States& states, std::span<const Action> actions) const;
  /// The returns of uniformly random play to the end.
  virtual PlayerValues rollout(StateView state, Rng& rng) const = 0;

  /// Fills `planes`, which is [states, planes, height, width]. Throws InputError on a level that
  /// is larger than that.
  virtual void encode(const States& states, std::span<float> planes) const = 0;
  /// Equal for equal positions, and different (or, in a large game, a good hash) otherwise. It
  /// leaves out how the position was reached and how many steps are left.
  virtual std::uint64_t key(StateView state) const = 0;

  /// Symmetry 0 is the identity. Transforming commutes with playing.
  virtual void transform(StateRef state, int symmetry) const = 0;
  virtual Action transform_action(Action action, int symmetry) const = 0;

  virtual std::string action_text(StateView state, Action action) const = 0;
  /// The board as lines of text.
  virtual std::string draw(StateView state) const = 0;
  /// Empty if `draw` is all that there is to show.
  virtual std::optional<Picture> picture(StateView /*state*/) const { return {}; }

  /// A solver written for this game, or null. See `solvers_for` in solver.h.
  virtual std::unique_ptr<Solver> own_solver(const SolverLimits& limits) const = 0;
  /// The file formats that are this game's own, or null.
  virtual const Notation* notation() const = 0;
  /// Empty unless the game is played over GTP.
  virtual std::optional<GtpRules> gtp_rules() const { return {}; }
};

using GamePtr = std::shared_ptr<const Game>;

/// Game::encode into [states, planes, height, width], or with the hints after each state's planes.
void encode_for_network(const Game& game, const States& states, bool with_hints,
                        std::span<float> planes);

/// The key that a position shares with all its symmetric images.
std::uint64_t canonical_key(const Game& game, StateView state);

/// The probability of each of a chance state's legal outcomes, in their order.
std::vector<double> chance_distribution(const Game& game, StateView state);

/// A uniformly random legal move, or an outcome drawn by the rules.
Action random_action(const Game& game, StateView state, Rng& rng);

/// The picture with its coordinates or, if the game has none, its drawing.
std::string board_text(const Game& game, StateView state, Colours colours = Colours::kPlain);

/// The state after `action`.
State after(const Game& game, StateView state, Action action);

}  // namespace mctsnet
