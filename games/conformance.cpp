#include "games/conformance.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "core/interrupt.h"
#include "games/move_text.h"
#include "games/notation.h"

namespace mctsnet {
namespace {

struct Playthrough {
  Line line;
  /// One more than the moves.
  std::vector<State> states;
  std::vector<PlayerValues> rewards;
};

std::vector<Action> listed_moves(const Game& game, StateView state) {
  const ActionList actions = game.legal_actions(state);
  return {actions.begin(), actions.end()};
}

std::vector<float> encoding_of(const Game& game, StateView state) {
  States one;
  one.push_back(state);
  std::vector<float> planes(game.spec().encoded_size());
  game.encode(one, planes);
  return planes;
}

/// Each plane's numbers, ascending: what moving cells around leaves unchanged.
std::vector<float> sorted_planes(const Game& game, StateView state) {
  std::vector<float> planes = encoding_of(game, state);
  const int cells = game.spec().height * game.spec().width;
  for (auto plane = planes.begin(); plane != planes.end(); plane += cells) {
    std::sort(plane, plane + cells);
  }
  return planes;
}

State image_of(const Game& game, State state, int symmetry) {
  game.transform(state, symmetry);
  return state;
}

class Examination {
 public:
  explicit Examination(const Game& game) : game_(game), spec_(game.spec()) {}

  void check_spec() const {
    expect(std::min({spec_.players, spec_.actions, spec_.planes, spec_.height, spec_.width,
                     spec_.symmetries, spec_.version}) >= 1,
           "one of its sizes is below 1");
    expect(!game_.is_over(game_.start()), "the game is over at its start");
    expect(!spec_.is_puzzle || (spec_.players == 1 && game_.notation() != nullptr),
           "a puzzle needs one player and a notation");
    expect(!spec_.win_draw_loss || spec_.players == 2, "win_draw_loss needs two players");
    const Landmarks& marks = spec_.landmarks;
    expect(marks.opening_plies < spec_.max_plies &&
               std::ranges::is_sorted(std::vector{0, marks.solvable_from_ply, marks.exact_from_ply,
                                                  marks.first_test_ply, marks.last_test_ply,
                                                  spec_.max_plies - 1}),
           "its landmarks are out of order, or past max_plies");
  }

  /// Fewer games, the longer and wider they are.
  void play_games() {
    Rng rng(1);
    for (std::size_t work = 0; games_.size() < 40 && work < 150'000;) {
      Playthrough& played = games_.emplace_back();
      Line& line = played.line;
      line = spec_.is_puzzle ? Line::from(game_.level(rng())) : Line{.state = game_.start()};
      for (; check_moves(played.states.emplace_back(line.state));) {
        expect(line.ply() < spec_.max_plies, "a game outlasts max_plies", line.state);
        played.rewards.push_back(line.play(game_, random_action(game_, line.state, rng)));
      }
      work += played.states.size() * spec_.encoded_size();
    }
  }

  void check_returns() const {
    for (const auto& [line, states, rewards] : games_) {
      PlayerValues to_come{};
      for (std::size_t ply = rewards.size(); ply-- > 0;) {
        to_come = rewards[ply] + (spec_.discount * to_come);
        for (int player = 0; player < kMaxPlayers; ++player) {
          expect(std::abs(to_come[player]) <= (player < spec_.players ? spec_.max_return : 0),
                 "a return exceeds max_return, or goes to no player", states[ply]);
        }
        expect(!spec_.win_draw_loss ||
                   (to_come == rewards.back() && to_come == zero_sum(0, std::round(to_come[0]))),
               "win_draw_loss allows one reward, at the end: 1 and -1, or 0 each", states[ply]);
      }
    }
  }

  void check_keys() const {
    using Look = std::pair<std::string, int>;
    std::map<std::uint64_t, Look> look_by_key;
    std::map<Look, std::uint64_t> key_by_look;
    std::map<std::vector<float>, std::vector<Action>> legal_by_encoding;
    for_each_move([&](const Playthrough& /*played*/, std::size_t /*ply*/, const State& state) {
      const Look look{game_.draw(state), game_.mover(state)};
      const std::uint64_t key = game_.key(state);
      expect(look_by_key.emplace(key, look).first->second == look,
             "another position has this one's key", state);
      expect(key_by_look.emplace(look, key).first->second == key,
             "one drawing and mover have two keys", state);
      const std::vector<Action> legal = listed_moves(game_, state);
      expect(legal_by_encoding.emplace(encoding_of(game_, state), legal).first->second == legal,
             "a position with other legal moves has this one's encoding", state);
    });
  }

  void check_batches() const {
    for (const auto& [line, states, rewards] : games_) {
      States batch;
      std::vector<float> alone;
      for (const State& state : std::span(states).first(rewards.size())) {
        batch.push_back(state);
        std::ranges::copy(encoding_of(game_, state), std::back_inserter(alone));
      }
      std::vector<float> together(alone.size(), std::nanf(""));  // Stays if a cell is passed over.
      game_.encode(batch, together);
      expect(together == alone, "a batch is encoded otherwise");
      expect(game_.play_all(batch, line.moves) == rewards, "a batch gets other rewards");
      for (int ply = 0; ply < batch.size(); ++ply) {
        expect(std::ranges::equal(batch[ply], states[ply + 1]), "a move leads elsewhere in a batch",
               states[ply]);
      }
    }
  }

  void check_symmetries() const {
    for (int symmetry = 0; symmetry < spec_.symmetries; ++symmetry) {
      for_each_move([&](const Playthrough& played, std::size_t ply, const State& state) {
        const auto keeps = [&](bool holds, std::string_view what) {
          if (!holds) fail(fmt::format("symmetry {} does not keep {}", symmetry, what), state);
        };
        State image = image_of(game_, state, symmetry);
        keeps(symmetry > 0 || image == state, "the position");
        keeps(game_.mover(image) == game_.mover(state), "the mover");
        keeps(canonical_key(game_, image) == canonical_key(game_, state), "the set of images");
        keeps(sorted_planes(game_, image) == sorted_planes(game_, state), "each plane's numbers");
        std::vector<Action> mask = listed_moves(game_, state);
        for (Action& action : mask) action = game_.transform_action(action, symmetry);
        std::ranges::sort(mask);
        keeps(listed_moves(game_, image) == mask, "the legal moves");
        const Action move = game_.transform_action(played.line.moves[ply], symmetry);
        keeps(game_.play(image, move) == played.rewards[ply], "a move's rewards");
        keeps(image == image_of(game_, played.states[ply + 1], symmetry), "where a move leads");
      });
    }
  }

  void check_texts() const {
    for (const Playthrough& played : games_) {
      std::string spaced = line_text(game_, played.line.rewound(game_));
      for (const std::string& move : move_texts(game_, played.line)) spaced += move + ' ';
      for (const std::string& text : {line_text(game_, played.line), spaced}) {
        const Line line = parse_line(game_, text);
        expect(line.moves == played.line.moves && line.state == played.states.back(),
               "these moves are read as others: " + text);
      }
    }
    if (game_.notation() == nullptr) return;
    for_each_move([&](const Playthrough& /*played*/, std::size_t /*ply*/, const State& state) {
      const Line line = game_.notation()->parse_setup(game_.notation()->setup_text(state));
      expect(game_.key(line.state) == game_.key(state) && line.origin == line.state,
             "a position is read back as another", state);
    });
  }

  void check_rollouts() const {
    const int games = std::clamp(50'000 / spec_.max_plies, 50, 2000);
    Rng rng(2);
    PlayerValues excess{};
    State state;
    for (int index = 0; index < games; ++index) {
      excess += game_.rollout(game_.start(), rng);
      state = game_.start();
      for (float weight = 1; !game_.is_over(state); weight *= spec_.discount)
        excess += -weight * game_.play(state, random_action(game_, state, rng));
    }
    // Four standard errors, at the greatest variance that the returns allow.
    const double margin = 4 * spec_.max_return * std::sqrt(2.0 / games);
    for (const float sum : excess) expect(std::abs(sum / games) <= margin, "their means differ");
    expect(game_.rollout(state, rng) == PlayerValues{}, "a finished game still pays", state);
  }

 private:
  /// False if the game is over.
  bool check_moves(const State& state) const {
    const std::vector<Action> legal = listed_moves(game_, state);
    expect(legal.empty() == game_.is_over(state), "a game that is not over has no move", state);
    if (legal.empty()) return false;
    expect(legal.front() >= 0 &&
               std::ranges::adjacent_find(legal, std::greater_equal()) == legal.end(),
           "the moves do not ascend from 0", state);
    const int mover = game_.mover(state);
    if (mover != kChance) {
      expect(mover >= 0 && mover < spec_.players, "the mover is no player", state);
      expect(legal.back() < spec_.actions, "a move is not below `actions`", state);
      return true;
    }
    const std::vector<double> chances = chance_distribution(game_, state);
    expect(std::ranges::min(chances) > 0 &&
               std::abs(std::accumulate(chances.begin(), chances.end(), 0.0) - 1) < 1e-5,
           "the probabilities are not all above 0, with a sum of 1", state);
    return true;
  }

  template <class Test>
  void for_each_move(const Test& test) const {
    for (const Playthrough& played : games_) {
      for (std::size_t ply = 0; ply < played.rewards.size(); ++ply)
        test(played, ply, played.states[ply]);
    }
  }

  [[noreturn]] void fail(std::string_view reason, StateView state) const {
    throw RunError("{}{}", reason, state.empty() ? "" : ", at\n" + game_.draw(state));
  }

  void expect(bool holds, std::string_view reason, StateView state = {}) const {
    if (!holds) fail(reason, state);
  }

  const Game& game_;
  const GameSpec& spec_;
  std::vector<Playthrough> games_;
};

}  // namespace

Finding find_out(const std::string& claim, const std::function<void()>& test) {
  stop_if_interrupted();
  try {
    test();
    return {claim, ""};
  } catch (const Interrupted&) {
    throw;
  } catch (const std::exception& error) {
    const std::string_view reason = error.what();  // LibTorch's go on with a stack.
    return {claim, std::string(reason.substr(0, reason.find("\nException raised from")))};
  }
}

std::vector<Finding> check_game(const Game& game) {
  Examination exam(game);
  std::vector<Finding> findings;
  const auto holds = [&](const char* claim, auto test) {
    return findings.emplace_back(find_out(claim, std::bind_front(test, &exam))).failure.empty();
  };
  // Nothing else can be tried without these.
  if (!holds("the spec is sound", &Examination::check_spec) ||
      !holds("games end, and list their legal moves in order", &Examination::play_games))
    return findings;
  holds("returns are what the spec promises", &Examination::check_returns);
  holds("keys and encodings tell positions apart", &Examination::check_keys);
  holds("a batch is played and encoded as each state alone", &Examination::check_batches);
  holds("symmetries commute with moves", &Examination::check_symmetries);
  holds("moves and positions read back as they are written", &Examination::check_texts);
  holds("rollouts return what random play does", &Examination::check_rollouts);
  return findings;
}

Turns sample_turns(const Game& game) {
  constexpr int kMostPlies = 120;
  constexpr int kMostGames = 100;
  Rng rng(0);
  States all;
  for (int tried = 0; tried < kMostGames && all.size() <= game.spec().landmarks.first_test_ply;
       ++tried) {
    all.clear();
    for (State state = game.start(); !game.is_over(state) && all.size() < kMostPlies;) {
      if (game.mover(state) != kChance) all.push_back(state);
      game.play(state, random_action(game, state, rng));
    }
  }
  Turns turns;
  for (int part = 0; part < 3 && !all.empty(); ++part)
    turns.add(all[part * (all.size() - 1) / 2], 0, part);
  return turns;
}

}  // namespace mctsnet
