#include "eval/audit.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace mctsnet {
namespace {

/// Standard errors that a sound result exceeds once in a thousand audits.
constexpr double kAlarmZ = 3.29;

double mean_of(const std::vector<double>& samples) {
  return std::accumulate(samples.begin(), samples.end(), 0.0) / samples.size();
}

/// With one lost and one won opening added, so that results that all agree still have an error.
double variance_of(std::vector<double> opening_scores) {
  opening_scores.insert(opening_scores.end(), {0.0, 1.0});
  const double mean = mean_of(opening_scores);
  for (double& score : opening_scores) score = (score - mean) * (score - mean);
  return mean_of(opening_scores);
}

void credit_first_seat(MatchResult& match, double share) {
  for (PlayedGame& game : match.games) {
    if (game.seat_of_a == 0 || game.opening >= share * match.opening_scores.size()) continue;
    match.opening_scores[game.opening] += 0.5 - game.score;
    game.score = 1 - game.score;
  }
  match.score = bounded_mean(match.opening_scores, 0, 1);
}

class Auditor {
 public:
  Auditor(const Game& game, const AuditedAgents& agents, const AuditSettings& settings,
          ThreadPool& pool, const AuditObserver& observe)
      : game_(game), agents_(agents), settings_(settings), pool_(pool), observe_(observe) {}

  std::vector<AuditCheck> run() const {
    const AuditCheck self = self_play();
    const MatchResult match = play("beats_random", agents_.agent, agents_.random, first_seed());
    return {self, beats_random(match), mirror(match), fresh_seeds()};
  }

 private:
  AuditCheck self_play() const {
    const MatchResult match = play("self_play", agents_.agent, agents_.agent, first_seed());
    // Each opening on its own, since a bias may cancel in the mean.
    const auto even = std::ranges::count(match.opening_scores, 0.5);
    return {.name = "self_play",
            .passed = even == std::ssize(match.opening_scores),
            .score = match.score.value,
            .finding =
                fmt::format("exactly 0.5 on {} of {} openings", even, match.opening_scores.size())};
  }

  static AuditCheck beats_random(const MatchResult& match) {
    return {.name = "beats_random",
            .passed = match.score.low > 0.5,
            .score = match.score.value,
            .finding = estimate_text(match.score, 3) + " against random play"};
  }

  AuditCheck mirror(const MatchResult& against_random) const {
    const MatchResult swapped = play("mirror", agents_.random, agents_.agent, first_seed());
    const std::size_t openings = swapped.opening_scores.size();
    std::size_t mirrored = 0;
    for (std::size_t opening = 0; opening < openings; ++opening) {
      if (swapped.opening_scores[opening] == 1 - against_random.opening_scores[opening]) ++mirrored;
    }
    return {.name = "mirror",
            .passed = mirrored == openings,
            .score = 1 - swapped.score.value,
            .finding = fmt::format("mirrored on {} of {} openings", mirrored, openings)};
  }

  AuditCheck fresh_seeds() const {
    const auto scores_with = [this](std::uint64_t seed) {
      return play("fresh_seeds", agents_.agent, agents_.opponent, seed).opening_scores;
    };
    std::vector<double> fresh;
    for (int index = 0; index < settings_.fresh_seeds; ++index) {
      const std::uint64_t seed =
          derive_seed(first_seed(), "fresh", {static_cast<std::uint64_t>(index)});
      std::ranges::copy(scores_with(seed), std::back_inserter(fresh));
    }
    std::vector<double> pooled =
        settings_.claimed_score ? std::vector<double>() : scores_with(first_seed());
    const double result = settings_.claimed_score ? *settings_.claimed_score : mean_of(pooled);
    pooled.insert(pooled.end(), fresh.begin(), fresh.end());

    // An opening's two games share their luck, so the openings are the samples.
    const double shares = (2.0 / settings_.arena.games) + (1.0 / fresh.size());
    const double margin = kAlarmZ * std::sqrt(variance_of(pooled) * shares);
    const double score = mean_of(fresh);
    return {.name = "fresh_seeds",
            .passed = std::abs(score - result) <= margin,
            .score = score,
            .finding = fmt::format(
                "{:.3f}, then {:.3f} on {} fresh openings; chance allows {:.3f} between them",
                result, score, fresh.size(), margin)};
  }

  MatchResult play(const std::string& purpose, const AgentFactory& a, const AgentFactory& b,
                   std::uint64_t seed) const {
    ArenaSettings arena = settings_.arena;
    arena.seed = seed;
    arena.title = purpose;
    MatchResult match = play_match(game_, a, b, arena, pool_);
    if (settings_.planted_seat_bias > 0) credit_first_seat(match, settings_.planted_seat_bias);
    if (observe_) observe_(purpose, seed, match);
    return match;
  }

  std::uint64_t first_seed() const { return settings_.arena.seed; }

  const Game& game_;
  const AuditedAgents& agents_;
  const AuditSettings& settings_;
  ThreadPool& pool_;
  const AuditObserver& observe_;
};

}  // namespace

std::vector<AuditCheck> run_audit(const Game& game, const AuditedAgents& agents,
                                  const AuditSettings& settings, ThreadPool& pool,
                                  const AuditObserver& observe) {
  check(game.spec().players == 2, "an audit's game is for two");
  check(settings.fresh_seeds >= 1 && settings.arena.openings.empty(), "there are fresh openings");
  return Auditor(game, agents, settings, pool, observe).run();
}

}  // namespace mctsnet
