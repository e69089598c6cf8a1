#include "baselines/gumbel.h"

#include <bit>
#include <cmath>
#include <map>
#include <utility>

#include "baselines/classic_search.h"
#include "baselines/root_decision.h"

namespace mctsnet {
namespace {

/// For each simulation, how many visits the root move that it takes must have had before.
std::vector<int> halving_schedule(int moves, int simulations) {
  const int phases = std::max<int>(1, std::bit_width(static_cast<unsigned>(moves - 1)));
  std::vector<int> schedule;
  for (int visits = 0; std::ssize(schedule) < simulations;) {
    const int rounds = std::max(1, simulations / (phases * moves));
    for (int round = 0; round < rounds; ++round) schedule.insert(schedule.end(), moves, visits++);
    if (moves > 2) moves = std::max(2, moves / 2);
  }
  schedule.resize(simulations);
  return schedule;
}

double draw_gumbel(Rng& rng) {
  return -std::log(-std::log(std::max(rng.uniform(), std::numeric_limits<double>::min())));
}

class GumbelSearch final : public detail::ClassicSearch {
 public:
  GumbelSearch(GamePtr game, EvaluatorPtr evaluator, const GumbelSettings& settings)
      : ClassicSearch(std::move(game), std::move(evaluator),
                      {.graph = {settings.reuse_subtree, settings.transpositions,
                                 settings.follows_proofs ? Proving::kLines : Proving::kOff}}),
        settings_(settings) {
    check(settings.simulations >= 0 && settings.considered_moves >= 1,
          "the halving has a budget and a move to consider");
  }

  void plant(const Turns& turns) override {
    ClassicSearch::plant(turns);
    schedules_.clear();
    halvings_.assign(turns.size(), {});
    for (int tree = 0; tree < turns.size(); ++tree) {
      const Node& node = forest().node(root(tree));
      for (EdgeId edge = node.first_edge; edge < node.end_edge(); ++edge) {
        const double noise = settings_.gumbel_scale * draw_gumbel(own(tree).rng);
        halvings_[tree].candidates.push_back({.noisy_logit = noise + std::log(prior(edge))});
      }
    }
  }

  void simulate() override {
    for (const int tree : graph().searching()) halve(tree);
    ClassicSearch::simulate();
  }

 private:
  struct Candidate {
    double noisy_logit = 0;
    /// In this halving: those of a reused subtree are no part of it.
    int visits = 0;
  };

  /// The contest among one root's moves.
  struct Halving {
    /// One for each edge.
    std::vector<Candidate> candidates;
    /// What is left of it.
    std::span<const int> schedule;
    /// The one whose turn it is.
    int chosen = 0;
  };

  void halve(int tree) {
    Halving& halving = halvings_[tree];
    const SearchGraph::Effort& effort = graph().effort(tree);
    // A clock may allow more than it did at first, and a new halving then shares that out.
    if (halving.schedule.empty()) {
      for (Candidate& candidate : halving.candidates) candidate.visits = 0;
      const int moves = std::min<int>(settings_.considered_moves, std::ssize(halving.candidates));
      std::vector<int>& schedule = schedules_[{moves, effort.budget_left}];
      if (schedule.empty()) schedule = halving_schedule(moves, effort.budget_left);
      halving.schedule = schedule;
    }
    halving.chosen = best_candidate(tree, halving.schedule.front());
    halving.schedule = halving.schedule.subspan(1);
    ++halving.candidates[halving.chosen].visits;
  }

  int select(int tree, NodeId turn) override {
    return turn == root(tree) ? halvings_[tree].chosen : select_below(turn);
  }

  /// The move whose share of the visits lags furthest behind the improved policy.
  int select_below(NodeId id) {
    const Node& node = forest().node(id);
    const std::span<double> lags = improved_policy(id);
    EdgeId edge = node.first_edge;
    // A node's visits count its own evaluation, so they are already 1 + Σn.
    for (double& lag : lags) {
      lag -= static_cast<double>(forest().edge_visits(edge++)) / node.visits;
    }
    if (graph().can_close_edges()) close_edges(id, lags);
    return static_cast<int>(std::ranges::max_element(lags) - lags.begin());
  }

  Decision answer(int tree) override {
    Decision decision = detail::describe_root(spec(), statistics(), root(tree));
    const int most = std::ranges::max(halvings_[tree].candidates, {}, &Candidate::visits).visits;
    decision.action = decision.root_moves[best_candidate(tree, most)].action;
    const std::span<const double> policy = improved_policy(root(tree));
    for (std::size_t index = 0; index < policy.size(); ++index) {
      decision.policy[decision.root_moves[index].action] = policy[index];
    }

    return decision;
  }

  /// Of the root's moves with exactly `visits`, the best by noise + logit + σ.
  int best_candidate(int tree, int visits) {
    const std::span<double> scores = sigmas(root(tree));
    int best = kNone;
    for (int index = 0; index < std::ssize(scores); ++index) {
      const Candidate& candidate = halvings_[tree].candidates[index];
      scores[index] += candidate.noisy_logit;
      if (candidate.visits == visits && (best == kNone || scores[index] > scores[best])) {
        best = index;
      }
    }
    check(best != kNone, "some move has had the scheduled visits");
    return best;
  }

  /// softmax(logit + σ) for each edge, in `scratch_`.
  std::span<double> improved_policy(NodeId node) {
    const std::span<double> weights = sigmas(node);
    const double greatest = std::ranges::max(weights);
    EdgeId edge = forest().node(node).first_edge;
    double total = 0;
    for (double& weight : weights) {
      weight = prior(edge++) * std::exp(weight - greatest);
      total += weight;
    }
    for (double& weight : weights) weight /= total;
    return weights;
  }

  /// σ(completed Q) for each edge, in `scratch_`.
  std::span<double> sigmas(NodeId id) {
    constexpr double kLeastSpread = 1e-8;
    const Node& node = forest().node(id);
    const double mixed = mixed_value(id);
    int most_visits = 0;
    scratch_.clear();
    for (EdgeId edge = node.first_edge; edge < node.end_edge(); ++edge) {
      const int visits = forest().edge_visits(edge);
      most_visits = std::max(most_visits, visits);
      scratch_.push_back(visits > 0 ? statistics().move_value(edge, node.mover) : mixed);
    }

    auto [least, greatest] = std::ranges::minmax(scratch_);
    if (node.edge_count < spec().actions) {
      // mctx completes illegal moves too, so their value widens its range.
      least = std::min(least, mixed);
      greatest = std::max(greatest, mixed);
    }
    const double scale = (settings_.visit_offset + most_visits) * settings_.value_scale /
                         std::max(greatest - least, kLeastSpread);
    for (double& value : scratch_) value = scale * (value - least);
    return scratch_;
  }

  /// What an unvisited move is taken to be worth: the node's own evaluation, drawn by each visit
  /// towards the prior's mean of the visited moves.
  double mixed_value(NodeId id) const {
    const Node& node = forest().node(id);
    double weighted = 0;
    double weight = 0;
    for (EdgeId edge = node.first_edge; edge < node.end_edge(); ++edge) {
      if (forest().edge_visits(edge) == 0) continue;
      weighted += prior(edge) * statistics().move_value(edge, node.mover);
      weight += prior(edge);
    }
    const double searched = weight > 0 ? weighted / weight : 0;
    return (statistics().evaluation_for_mover(id) + ((node.visits - 1) * searched)) / node.visits;
  }

  /// The floor gives a prior that has underflowed a finite logit.
  double prior(EdgeId edge) const {
    return std::max(statistics().prior(edge), std::numeric_limits<float>::min());
  }

  GumbelSettings settings_;
  /// By the moves considered, and the simulations.
  std::map<std::pair<int, int>, std::vector<int>> schedules_;
  std::vector<Halving> halvings_;
  std::vector<double> scratch_;
};

}  // namespace

std::unique_ptr<Agent> make_gumbel(GamePtr game, EvaluatorPtr evaluator,
                                   const GumbelSettings& settings) {
  return make_search_agent(
      std::make_unique<GumbelSearch>(std::move(game), std::move(evaluator), settings),
      {.simulations = settings.simulations, .clock = settings.clock});
}

}  // namespace mctsnet
