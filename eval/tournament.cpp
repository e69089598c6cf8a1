#include "eval/tournament.h"

#include <unordered_set>

#include "eval/openings.h"
#include "eval/ratings.h"
#include "games/state_bytes.h"

namespace mctsnet {
namespace {

/// Folds each game into its opening's hash.
void hash_games(const MatchResult& match, std::vector<std::uint64_t>& by_opening) {
  for (const PlayedGame& played : match.games) {
    std::uint64_t& hash = by_opening[played.opening];
    hash = mix_bits(hash ^ hash_bytes(bytes_of(played.line.origin)));
    for (const Action action : played.line.moves) hash = mix_bits(hash + action + 1);
  }
}

/// The pairings with one opening for each hash: a copy would narrow the intervals and tell nothing.
std::vector<Pairing> without_copies(std::vector<Pairing> pairings,
                                    const std::vector<std::uint64_t>& hashes) {
  for (Pairing& pairing : pairings) {
    std::unordered_set<std::uint64_t> seen;
    std::vector<double> scores;
    for (std::size_t opening = 0; opening < hashes.size(); ++opening) {
      if (seen.insert(hashes[opening]).second) scores.push_back(pairing.opening_scores[opening]);
    }
    pairing.opening_scores = std::move(scores);
  }
  return pairings;
}

/// An entrant's mean score on each opening, over all its opponents.
std::vector<double> field_scores(const std::vector<Pairing>& pairings, int entrant, int opponents) {
  std::vector<double> scores(pairings.front().opening_scores.size());
  for (const Pairing& pairing : pairings) {
    if (pairing.first != entrant && pairing.second != entrant) continue;
    for (std::size_t opening = 0; opening < scores.size(); ++opening) {
      const double score = pairing.opening_scores[opening];
      scores[opening] += pairing.first == entrant ? score : 1 - score;
    }
  }
  for (double& score : scores) score /= opponents;
  return scores;
}

void record(const MatchResult& match, int first, int second, std::vector<Standing>& standings) {
  const Estimate& score = match.score;
  standings[first].against[second] = score;
  standings[second].against[first] = {1 - score.value, 1 - score.high, 1 - score.low};
  standings[first].cost += match.cost_of_a;
  standings[second].cost += match.cost_of_b;
}

}  // namespace

TournamentResult play_tournament(const Game& game, const std::vector<Entrant>& entrants, int anchor,
                                 ArenaSettings settings, ThreadPool& pool,
                                 const MatchObserver& observe) {
  const int count = static_cast<int>(entrants.size());
  check(game.spec().players == 2, "a tournament's game is for two");
  check(count >= 2 && anchor >= 0 && anchor < count, "there are two entrants, and an anchor");
  if (settings.openings.empty()) {
    settings.openings = match_openings(game, settings.games, settings.opening_plies, settings.seed);
  }

  TournamentResult result{.anchor = anchor, .openings = static_cast<int>(settings.openings.size())};
  for (const Entrant& entrant : entrants) {
    result.standings.push_back({.name = entrant.name,
                                .against = std::vector<std::optional<Estimate>>(count),
                                .training = entrant.training,
                                .model = entrant.model,
                                .constants = entrant.constants});
  }
  std::vector<Pairing> pairings;
  std::vector<std::uint64_t> hashes(result.openings);
  for (int first = 0; first < count; ++first) {
    for (int second = first + 1; second < count; ++second) {
      const Entrant& a = entrants[first];
      const Entrant& b = entrants[second];
      settings.title = fmt::format("match {} of {}: {} against {}", pairings.size() + 1,
                                   count * (count - 1) / 2, a.name, b.name);
      settings.keep_finished = [&](std::vector<PlayedGame> finished) {
        if (observe) observe(a.name, b.name, {.games = std::move(finished)});
      };
      const MatchResult match = play_match(game, a.agent, b.agent, settings, pool);
      if (observe) observe(a.name, b.name, match);
      record(match, first, second, result.standings);
      hash_games(match, hashes);
      pairings.push_back({first, second, match.opening_scores});
    }
  }

  const std::vector<Pairing> distinct = without_copies(pairings, hashes);
  result.distinct_openings = static_cast<int>(distinct.front().opening_scores.size());
  const std::vector<Estimate> ratings =
      fit_ratings(count, distinct, anchor, derive_seed(settings.seed, "ratings"));
  for (int entrant = 0; entrant < count; ++entrant) {
    result.standings[entrant].elo = ratings[entrant];
    result.standings[entrant].score =
        bounded_mean(field_scores(pairings, entrant, count - 1), 0, 1, result.distinct_openings);
  }
  return result;
}

}  // namespace mctsnet
