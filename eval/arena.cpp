#include "eval/arena.h"

#include <algorithm>
#include <set>
#include <utility>

#include <spdlog/spdlog.h>

#include "core/progress.h"
#include "eval/openings.h"

namespace mctsnet {
namespace {

/// Games played in step, to their ends.
class Table {
 public:
  Table(const Game& game, std::span<PlayedGame> records, std::uint64_t seed)
      : game_(game), records_(records), seed_(seed) {
    for (PlayedGame& record : records) {
      State state = game.start();
      for (const Action action : record.moves) record.returns += game.play(state, action);
      states_.push_back(state);
    }
  }

  void play_out(Agent& a, Agent& b) {
    for (bool any_moved = true; any_moved;) {
      any_moved = move(a, true);
      any_moved |= move(b, false);
    }
    for (PlayedGame& record : records_) record.score = score_of(record);
  }

 private:
  /// The seat is left out on purpose: an opening's games share their luck, so swapping the agents
  /// mirrors a match exactly.
  std::uint64_t seed_for(int index) const {
    const PlayedGame& record = records_[index];
    return derive_seed(seed_, "move",
                       {static_cast<std::uint64_t>(record.opening), record.moves.size()});
  }

  void play(int index, Action action) {
    const ActionList legal = game_.legal_actions(states_[index]);
    check(std::ranges::find(legal, action) != legal.end(), "an agent plays a legal move");
    records_[index].returns += game_.play(states_[index], action);
    records_[index].moves.push_back(action);
  }

  bool move(Agent& agent, bool is_a) {
    Turns turns;
    for (int index = 0; index < states_.size(); ++index) {
      const StateView state = states_[index];
      while (!game_.is_over(state) && game_.mover(state) == kChance) {
        Rng dice(seed_for(index));
        play(index, random_action(game_, state, dice));
      }
      if (!game_.is_over(state) && (game_.mover(state) == records_[index].seat_of_a) == is_a) {
        turns.add(state, seed_for(index), index);
      }
    }
    const std::vector<Decision> decisions = agent.decide(turns);
    for (int turn = 0; turn < turns.size(); ++turn) {
      PlayedGame& record = records_[turns.games[turn]];
      (is_a ? record.cost_of_a : record.cost_of_b) += decisions[turn].cost;
      play(turns.games[turn], decisions[turn].action);
    }
    return turns.size() > 0;
  }

  double score_of(const PlayedGame& record) const {
    double score = 1;
    for (int seat = 0; seat < game_.spec().players; ++seat) {
      if (seat == record.seat_of_a) continue;
      if (record.returns[seat] > record.returns[record.seat_of_a]) return 0;
      if (record.returns[seat] == record.returns[record.seat_of_a]) score = 0.5;
    }
    return score;
  }

  const Game& game_;
  std::span<PlayedGame> records_;
  std::uint64_t seed_;
  States states_;
};

MatchResult summarise(std::vector<PlayedGame> games, int seats) {
  MatchResult result{.opening_scores = std::vector<double>(games.size() / seats)};
  std::set<std::vector<Action>> distinct_games;
  std::vector<std::vector<std::vector<Action>>> by_opening(result.opening_scores.size());
  for (const PlayedGame& game : games) {
    ++(game.score == 1 ? result.wins : game.score == 0 ? result.losses : result.draws);
    result.opening_scores[game.opening] += game.score / seats;
    result.cost_of_a += game.cost_of_a;
    result.cost_of_b += game.cost_of_b;
    distinct_games.insert(game.moves);
    by_opening[game.opening].push_back(game.moves);
  }
  const std::set distinct_openings(by_opening.begin(), by_opening.end());

  result.distinct_games = static_cast<int>(distinct_games.size());
  result.score = bounded_mean(result.opening_scores, 0, 1, std::ssize(distinct_openings));
  result.elo = elo_of(result.score, std::ssize(games));
  result.games = std::move(games);
  return result;
}

}  // namespace

MatchResult play_match(const Game& game, const AgentFactory& a, const AgentFactory& b,
                       const ArenaSettings& settings, ThreadPool& pool) {
  const int seats = game.spec().players;
  check(settings.games > 0 && settings.games % seats == 0, "each opening gets a game a seat");
  const int wanted = settings.games / seats;
  const std::vector<Line> openings =
      random_openings(game, wanted, settings.opening_plies, derive_seed(settings.seed, "openings"));
  if (std::ssize(openings) < wanted) {
    spdlog::warn("{} has too few openings of {} plies ({} for {} wanted): they will be repeated",
                 game.spec().identity(), settings.opening_plies, openings.size(), wanted);
  }

  std::vector<PlayedGame> games;
  games.reserve(settings.games);
  for (int index = 0; index < settings.games; ++index) {
    games.push_back({.opening = index / seats,
                     .seat_of_a = index % seats,
                     .moves = openings[index / seats % openings.size()].moves});
  }

  Progress progress(settings.title, settings.games);
  for_each_span(pool, settings.games, settings.batch, [&](Span span) {
    Table(game, std::span(games).subspan(span.begin, span.size()), settings.seed)
        .play_out(*a(), *b());
    progress.advance(span.size());
  });
  return summarise(std::move(games), seats);
}

}  // namespace mctsnet
