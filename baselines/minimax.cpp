#include "baselines/minimax.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "baselines/evaluators.h"
#include "core/interrupt.h"
#include "games/solver.h"
#include "games/state_bytes.h"

namespace mctsnet {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
/// Chance moves use up no depth, so this is what bounds the stack.
constexpr int kLongestLine = 4 * MinimaxSettings::kMaxDepth;
constexpr std::size_t kMostRemembered = std::size_t{1} << 18;

class MinimaxAgent final : public Agent {
 public:
  MinimaxAgent(GamePtr game, EvaluatorPtr evaluator, const MinimaxSettings& settings)
      : game_(std::move(game)), minimax_(game_, std::move(evaluator), settings) {}

 private:
  std::vector<Decision> choose(const Turns& turns) override {
    std::vector<Decision> decisions;
    decisions.reserve(turns.size());
    for (int turn = 0; turn < turns.size(); ++turn) {
      decisions.push_back(choose_one(turns.positions[turn], turns.seeds[turn]));
    }
    return decisions;
  }

  Decision choose_one(StateView state, std::uint64_t seed) {
    const ActionList legal = game_->legal_actions(state);
    const std::vector<Action> moves(legal.begin(), legal.end());
    Rng rng(seed);
    Cost cost;
    const std::vector<float> scores = minimax_.score(state, moves, rng(), cost);

    Solution scored;
    for (int move = 0; move < legal.size(); ++move) {
      scored.moves.push_back({moves[move], scores[move]});
    }
    Decision decision = decide_uniformly(game_->spec(), scored.best_moves(), rng);
    for (const auto& [action, score] : scored.moves) {
      decision.root_moves.push_back({.action = action, .value_for_mover = score});
    }
    decision.value_for_mover = std::ranges::max(scores);
    decision.cost = cost;
    return decision;
  }

  GamePtr game_;
  Minimax minimax_;
};

}  // namespace

void check_minimax_fits(const GameSpec& spec) {
  if (spec.players > 2) {
    throw InputError(
        "minimax cannot play {}: it takes one player's gain for the other's loss, which does not "
        "hold among {} players",
        spec.identity(), spec.players);
  }
}

Minimax::Minimax(GamePtr game, EvaluatorPtr evaluator, const MinimaxSettings& settings)
    : game_(std::move(game)), evaluator_(std::move(evaluator)), settings_(settings) {
  check_minimax_fits(game_->spec());
  check(settings.depth >= 1 && settings.depth <= MinimaxSettings::kMaxDepth,
        "the depth is in range");
}

std::vector<float> Minimax::score(StateView state, std::span<const Action> moves,
                                  std::uint64_t seed, Cost& cost) {
  player_ = game_->mover(state);
  check(!moves.empty() && player_ != kChance, "a player is to move at the root");
  seed_ = seed;
  cost_ = {};
  std::vector<float> scores;
  for (const Path& child : expand({.state = state, .depth_left = settings_.depth}, moves)) {
    scores.push_back(static_cast<float>(search(child, -kInfinity, kInfinity)));
  }
  cost += cost_;
  return scores;
}

double Minimax::search(const Path& path, double alpha, double beta) {
  const ActionList legal = game_->legal_actions(path.state);
  if (legal.empty()) return path.earned;
  ++cost_.nodes;
  const int mover = game_->mover(path.state);
  if (path.depth_left == 0 && mover != kChance) return path.estimate;
  const std::span<Path> children = expand(path, std::vector<Action>(legal.begin(), legal.end()));

  if (mover == kChance) {
    double mean = 0;
    for (const Path& child : children) {
      mean += game_->chance_probability(path.state, child.last_move) *
              search(child, -kInfinity, kInfinity);
    }
    return mean;
  }

  const bool maximises = mover == player_;
  if (settings_.order_moves) {
    std::ranges::sort(children, {}, [maximises](const Path& child) {
      return std::pair(maximises ? -child.estimate : child.estimate, child.last_move);
    });
  }
  double best = maximises ? -kInfinity : kInfinity;
  for (const Path& child : children) {
    const double score = search(child, alpha, beta);
    if (maximises) {
      best = std::max(best, score);
      alpha = std::max(alpha, score);
    } else {
      best = std::min(best, score);
      beta = std::min(beta, score);
    }
    if (settings_.alpha_beta && alpha >= beta) {
      ++cost_.cutoffs;
      break;
    }
  }
  return best;
}

std::span<Minimax::Path> Minimax::expand(const Path& path, std::span<const Action> moves) {
  stop_if_interrupted();
  if (path.plies == kLongestLine) {
    throw RunError("minimax met a line of {} plies, nearly all of them chance's", kLongestLine);
  }
  if (path.plies == std::ssize(children_)) children_.emplace_back();
  auto& [states, paths] = children_[path.plies];
  states.clear();
  paths.clear();
  // All the moves at once, even those that will be cut off: a learned game answers in one pass.
  while (states.size() < std::ssize(moves)) states.push_back(path.state);
  const std::vector<PlayerValues> rewards = game_->play_all(states, moves);

  const bool is_turn = game_->mover(path.state) != kChance;
  const int depth_left = path.depth_left - (is_turn ? 1 : 0);
  for (int move = 0; move < states.size(); ++move) {
    const double earned = path.earned + (path.weight * rewards[move][player_]);
    if (!std::isfinite(earned))
      throw RunError("the game gave a reward that is not a finite number");
    paths.push_back({.state = states[move],
                     .plies = path.plies + 1,
                     .depth_left = depth_left,
                     .earned = earned,
                     .weight = path.weight * game_->spec().discount,
                     .estimate = earned,
                     .last_move = moves[move]});
  }
  const bool is_ordered = settings_.order_moves && is_turn && path.plies > 0;
  if (evaluator_ && (depth_left == 0 || is_ordered)) evaluate(paths);
  return paths;
}

void Minimax::evaluate(std::span<Path> paths) {
  const auto add = [this](Path& path, const PlayerValues& values) {
    path.estimate += path.weight * values[player_];
  };
  std::vector<Path*> asking;
  States positions;
  std::vector<std::uint64_t> seeds;
  for (Path& path : paths) {
    if (game_->legal_actions(path.state).empty() || game_->mover(path.state) == kChance) continue;
    const std::string bytes(bytes_of(path.state));
    if (const auto known = remembered_.find(bytes); known != remembered_.end()) {
      add(path, known->second);
      continue;
    }
    asking.push_back(&path);
    positions.push_back(path.state);
    // By position and not by the order of asking, which pruning changes.
    seeds.push_back(seed_ ^ hash_bytes(bytes));
  }
  if (asking.empty()) return;

  const Evaluations answers = evaluate_checked(*evaluator_, game_->spec(), positions, seeds);
  for (int row = 0; row < positions.size(); ++row) add(*asking[row], answers.values[row]);
  if (!evaluator_->is_network()) return;
  cost_.network_calls += positions.size();
  if (remembered_.size() >= kMostRemembered) remembered_.clear();
  for (int row = 0; row < positions.size(); ++row) {
    remembered_.emplace(bytes_of(positions[row]), answers.values[row]);
  }
}

std::unique_ptr<Agent> make_minimax(GamePtr game, EvaluatorPtr evaluator,
                                    const MinimaxSettings& settings) {
  return std::make_unique<MinimaxAgent>(std::move(game), std::move(evaluator), settings);
}

}  // namespace mctsnet
