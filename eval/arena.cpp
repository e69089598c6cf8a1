#include "eval/arena.h"

#include <algorithm>
#include <set>
#include <utility>

#include "core/progress.h"
#include "core/shared_work.h"
#include "eval/openings.h"
#include "games/state_bytes.h"

namespace mctsnet {
namespace {

bool has_ended(const Game& game, const PlayedGame& record) {
  return record.line.resigned || game.is_over(record.line.state);
}

/// Games played in step, to their ends.
class GamesInStep {
 public:
  GamesInStep(const Game& game, std::span<PlayedGame> records, std::uint64_t seed)
      : game_(game), records_(records), seed_(seed) {
    for (PlayedGame& record : records) {
      State state = record.line.first_state(game);
      for (const Action action : record.line.moves) record.returns += game.play(state, action);
      record.score = score_of(record);
    }
  }

  void play_out(Agent& a, Agent& b) {
    for (bool any_moved = true; any_moved;) {
      any_moved = move(a, true);
      any_moved |= move(b, false);
    }
  }

 private:
  /// The seat is left out on purpose: an opening's games share their luck, so swapping the agents
  /// mirrors a match exactly.
  std::uint64_t seed_for(int index) const {
    const PlayedGame& record = records_[index];
    return derive_seed(seed_, "move",
                       {static_cast<std::uint64_t>(record.opening), record.line.moves.size()});
  }

  void play(int index, Action action) {
    PlayedGame& record = records_[index];
    check(game_.legal_actions(record.line.state).contains(action), "an agent plays a legal move");
    record.returns += record.line.play(game_, action);
    record.score = score_of(record);
  }

  void resign(PlayedGame& record) const {
    record.line.resigned = game_.mover(record.line.state);
    record.returns = zero_sum(*record.line.resigned, -game_.spec().max_return);
    record.score = score_of(record);
  }

  bool move(Agent& agent, bool is_a) {
    Turns turns;
    for (int index = 0; index < std::ssize(records_); ++index) {
      const StateView state = records_[index].line.state;
      while (!game_.is_over(state) && game_.mover(state) == kChance) {
        Rng dice(seed_for(index));
        play(index, random_action(game_, state, dice));
      }
      if (!has_ended(game_, records_[index]) &&
          (game_.mover(state) == records_[index].seat_of_a) == is_a) {
        turns.add(state, seed_for(index), index);
        turns.lines.push_back(&records_[index].line);
      }
    }
    const std::vector<Decision> decisions = agent.decide(turns);
    for (int turn = 0; turn < turns.size(); ++turn) {
      PlayedGame& record = records_[turns.games[turn]];
      (is_a ? record.cost_of_a : record.cost_of_b) += decisions[turn].cost;
      if (decisions[turn].resigns) {
        resign(record);
      } else {
        play(turns.games[turn], decisions[turn].action);
      }
    }
    return turns.size() > 0;
  }

  double score_of(const PlayedGame& record) const {
    if (game_.spec().is_puzzle) return game_.is_solved(record.line.state) ? 1 : 0;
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
};

MatchResult summarise(std::vector<PlayedGame> games, int seats) {
  MatchResult result{.opening_scores = std::vector<double>(games.size() / seats)};
  using Course = std::pair<std::uint64_t, std::vector<Action>>;
  std::set<Course> distinct_games;
  std::vector<std::vector<Course>> by_opening(result.opening_scores.size());
  for (const PlayedGame& game : games) {
    ++(game.score == 1 ? result.wins : game.score == 0 ? result.losses : result.draws);
    result.opening_scores[game.opening] += game.score / seats;
    result.cost_of_a += game.cost_of_a;
    result.cost_of_b += game.cost_of_b;
    const Course course(hash_bytes(bytes_of(game.line.origin)), game.line.moves);
    distinct_games.insert(course);
    by_opening[game.opening].push_back(course);
  }
  const std::set distinct_openings(by_opening.begin(), by_opening.end());

  result.distinct_games = static_cast<int>(distinct_games.size());
  result.score = bounded_mean(result.opening_scores, 0, 1, std::ssize(distinct_openings));
  if (seats == 2) result.elo = elo_of(result.score, std::ssize(games));
  result.games = std::move(games);
  return result;
}

void play_out(const Game& game, const AgentFactory& a, const AgentFactory& b,
              std::vector<PlayedGame>& games, const ArenaSettings& settings, ThreadPool& pool) {
  Progress progress(settings.title, std::ssize(games));
  const int batch = a()->has_one_board() || b()->has_one_board() ? 1 : settings.batch;
  fill_spans(pool, games, batch, [&](Span span) {
    GamesInStep(game, std::span(games).subspan(span.begin, span.size()), settings.seed)
        .play_out(*a(), *b());
    progress.advance_shared(span.size());
  });
}

}  // namespace

MatchResult play_match(const Game& game, const AgentFactory& a, const AgentFactory& b,
                       const ArenaSettings& settings, ThreadPool& pool) {
  const int seats = game.spec().players;
  const std::vector<Line> openings =
      settings.openings.empty()
          ? match_openings(game, settings.games, settings.opening_plies, settings.seed)
          : settings.openings;
  std::vector<PlayedGame> games;
  for (int opening = 0; opening < std::ssize(openings); ++opening) {
    for (int seat = 0; seat < seats; ++seat) {
      games.push_back({.opening = opening, .seat_of_a = seat, .line = openings[opening]});
    }
  }
  try {
    play_out(game, a, b, games, settings, pool);
  } catch (const std::exception&) {
    part_from_ranks();
    std::erase_if(games, [&](const PlayedGame& played) { return !has_ended(game, played); });
    if (settings.keep_finished) settings.keep_finished(std::move(games));
    throw;
  }
  return summarise(std::move(games), seats);
}

std::vector<Line> play_every_seat(const Game& game, const AgentFactory& agent,
                                  const std::vector<Line>& openings, std::uint64_t seed,
                                  ThreadPool& pool) {
  std::vector<PlayedGame> games;
  games.reserve(openings.size());
  for (const Line& opening : openings) {
    games.push_back({.opening = static_cast<int>(games.size()), .line = opening});
  }
  play_out(game, agent, agent, games, {.batch = 32, .seed = seed, .title = "playing"}, pool);
  std::vector<Line> lines;
  lines.reserve(games.size());
  for (PlayedGame& played : games) lines.push_back(std::move(played.line));
  return lines;
}

}  // namespace mctsnet
