// What every game must do. A game that is registered is tested here with no line of its own,
// and again with each change to its config that tests/games/NAME/variants.yaml lists.
#include <algorithm>
#include <cmath>
#include <filesystem>
#include <functional>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/catch.h"
#include "tests/support/configured_games.h"
#include "tests/support/failure.h"
#include "tests/support/positions.h"
#include "tests/support/probe_games.h"

namespace mctsnet {
namespace {

GamePtr configured_connect4(int width, int height) {
  return configured_game("connect4", fmt::format("{{width: {}, height: {}}}", width, height));
}

std::vector<GamePtr> all_games() {
  std::vector<GamePtr> games = probe_games();
  for (const std::string& name : Games::names()) {
    games.push_back(configured_game(name));
    const std::string variants = fmt::format("tests/games/{}/variants.yaml", name);
    if (!std::filesystem::exists(std::filesystem::path(MCTSNET_SOURCE_DIR) / variants)) continue;
    for (const Config& changes : source_yaml(variants)["variants"].items()) {
      games.push_back(configured_game(name, changes));
    }
  }
  return games;
}

struct Playthrough {
  Line line;
  /// One more than the moves.
  std::vector<State> states;
  std::vector<Action> moves;
  std::vector<PlayerValues> rewards;
};

Playthrough play_randomly(const Game& game, Rng& rng) {
  Line line = game.spec().is_puzzle ? Line::from(game.level(rng())) : Line{.state = game.start()};
  Playthrough played{.states = {line.state}};
  for (; !game.is_over(line.state); played.states.push_back(line.state)) {
    REQUIRE(line.ply() < game.spec().max_plies);
    played.rewards.push_back(line.play(game, random_action(game, line.state, rng)));
  }
  played.moves = line.moves;
  played.line = std::move(line);
  return played;
}

/// Runs `test` on each game, with random playthroughs of it: fewer, the longer and wider it is.
void for_every_game(const std::function<void(const Game&, const std::vector<Playthrough>&)>& test) {
  for (const GamePtr& game : all_games()) {
    INFO(game->spec().identity());
    Rng rng(1);
    std::vector<Playthrough> playthroughs;
    for (std::size_t work = 0; playthroughs.size() < 40 && work < 150'000;) {
      playthroughs.push_back(play_randomly(*game, rng));
      work += playthroughs.back().states.size() * game->spec().encoded_size();
    }
    test(*game, playthroughs);
  }
}

void for_every_state(const std::function<void(const Game&, const State&)>& test) {
  for_every_game([&](const Game& game, const std::vector<Playthrough>& playthroughs) {
    for (const Playthrough& played : playthroughs) {
      for (const State& state : played.states) {
        INFO(game.draw(state));
        test(game, state);
      }
    }
  });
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

TEST_CASE("a registered game's default config names it and has no idle key") {
  REQUIRE(Games::names().size() >= 2);
  for (const std::string& name : Games::names()) {
    const Config config = default_game_config(name);
    CHECK(Games::make(config)->spec().name == name);
    CHECK_NOTHROW(config.reject_unread());
  }
}

TEST_CASE("a game that cannot be made is refused by its key") {
  CHECK_THAT(failure_of([] { Games::make(Config::from_yaml("name: chess")); }), contains("chess"));
  CHECK_THAT(failure_of([] { configured_connect4(9, 7); }), contains("does not fit"));
  CHECK_THAT(failure_of([] { configured_connect4(0, 6); }), contains("width"));
  CHECK_THAT(failure_of([] { configured_connect4(33, 1); }), contains("width"));
  CHECK_THAT(failure_of([] { configured_connect4(3, 20); }), contains("height"));
}

TEST_CASE("every game has a sound spec and an identity of its own") {
  std::set<std::string> identities;
  for (const GamePtr& game : all_games()) {
    const GameSpec& spec = game->spec();
    INFO(spec.identity());
    CHECK(identities.insert(spec.identity()).second);
    CHECK(std::min({spec.players, spec.actions, spec.planes, spec.height, spec.width,
                    spec.symmetries, spec.version}) >= 1);
    CHECK_FALSE(game->is_over(game->start()));
    const Landmarks& marks = spec.landmarks;
    CHECK(marks.opening_plies < spec.max_plies);
    if (spec.is_puzzle) CHECK((spec.players == 1 && game->notation() != nullptr));
    CHECK(std::ranges::is_sorted(std::vector{0, marks.solvable_from_ply, marks.exact_from_ply,
                                             marks.first_test_ply, marks.last_test_ply,
                                             spec.max_plies - 1}));
  }
}

TEST_CASE("every game lists its legal moves in order and none once it is over") {
  for_every_state([](const Game& game, const State& state) {
    const std::vector<Action> legal = legal_list(game, state);
    REQUIRE(legal.empty() == game.is_over(state));
    if (legal.empty()) return;
    REQUIRE(std::ranges::adjacent_find(legal, std::greater_equal()) == legal.end());
    REQUIRE(legal.front() >= 0);
    if (game.mover(state) == kChance) {
      const std::vector<double> chances = chance_distribution(game, state);
      REQUIRE(std::ranges::min(chances) > 0);
      REQUIRE(std::accumulate(chances.begin(), chances.end(), 0.0) == Approx(1));
    } else {
      REQUIRE(game.mover(state) >= 0);
      REQUIRE(game.mover(state) < game.spec().players);
      REQUIRE(legal.back() < game.spec().actions);
    }
  });
}

TEST_CASE("every game keeps its returns within what its spec promises") {
  for_every_game([](const Game& game, const std::vector<Playthrough>& playthroughs) {
    const GameSpec& spec = game.spec();
    for (const Playthrough& played : playthroughs) {
      PlayerValues to_come{};
      for (std::size_t ply = played.moves.size(); ply-- > 0;) {
        to_come = played.rewards[ply] + (spec.discount * to_come);
        for (int player = 0; player < kMaxPlayers; ++player) {
          REQUIRE(std::abs(to_come[player]) <= (player < spec.players ? spec.max_return : 0));
        }
        if (spec.win_draw_loss) REQUIRE(to_come == played.rewards.back());
      }
      if (!spec.win_draw_loss) continue;
      REQUIRE(spec.players == 2);
      REQUIRE(to_come == zero_sum(0, std::round(to_come[0])));
    }
  });
}

TEST_CASE("every game's keys and encodings tell its positions apart") {
  for_every_game([](const Game& game, const std::vector<Playthrough>& playthroughs) {
    using Look = std::pair<std::string, int>;
    std::map<std::uint64_t, Look> look_by_key;
    std::map<Look, std::uint64_t> key_by_look;
    std::map<std::vector<float>, std::vector<Action>> legal_by_encoding;
    for (const Playthrough& played : playthroughs) {
      for (const State& state : played.states) {
        if (game.is_over(state)) continue;
        const Look look{game.draw(state), game.mover(state)};
        const std::uint64_t key = game.key(state);
        REQUIRE(look_by_key.emplace(key, look).first->second == look);
        REQUIRE(key_by_look.emplace(look, key).first->second == key);
        const std::vector<Action> legal = legal_list(game, state);
        REQUIRE(legal_by_encoding.emplace(encoding_of(game, state), legal).first->second == legal);
      }
    }
  });
}

TEST_CASE("every game plays and encodes a batch as it does each state alone") {
  for_every_game([](const Game& game, const std::vector<Playthrough>& playthroughs) {
    for (const Playthrough& played : playthroughs) {
      States batch;
      std::vector<float> alone;
      for (std::size_t ply = 0; ply < played.moves.size(); ++ply) {
        batch.push_back(played.states[ply]);
        const std::vector<float> planes = encoding_of(game, played.states[ply]);
        alone.insert(alone.end(), planes.begin(), planes.end());
      }
      std::vector<float> together(alone.size(), std::nanf(""));  // Stays if a cell is passed over.
      game.encode(batch, together);
      REQUIRE(together == alone);

      REQUIRE(game.play_all(batch, played.moves) == played.rewards);
      for (int ply = 0; ply < batch.size(); ++ply) {
        REQUIRE(std::ranges::equal(batch[ply], played.states[ply + 1]));
      }
    }
  });
}

TEST_CASE("every symmetry commutes with moves and masks") {
  for_every_game([](const Game& game, const std::vector<Playthrough>& playthroughs) {
    for (int symmetry = 0; symmetry < game.spec().symmetries; ++symmetry) {
      CAPTURE(symmetry);
      for (const Playthrough& played : playthroughs) {
        for (std::size_t ply = 0; ply < played.moves.size(); ++ply) {
          const State& state = played.states[ply];
          State image = image_of(game, state, symmetry);
          if (symmetry == 0) REQUIRE(std::ranges::equal(image, state));
          REQUIRE(game.mover(image) == game.mover(state));
          REQUIRE(canonical_key(game, image) == canonical_key(game, state));
          REQUIRE(sorted_planes(game, image) == sorted_planes(game, state));

          std::vector<Action> mask = legal_list(game, state);
          for (Action& action : mask) action = game.transform_action(action, symmetry);
          std::ranges::sort(mask);
          REQUIRE(legal_list(game, image) == mask);

          const Action move = game.transform_action(played.moves[ply], symmetry);
          REQUIRE(game.play(image, move) == played.rewards[ply]);
          REQUIRE(std::ranges::equal(image, image_of(game, played.states[ply + 1], symmetry)));
        }
      }
    }
  });
}

TEST_CASE("every game reads back the moves that it writes") {
  for_every_game([](const Game& game, const std::vector<Playthrough>& playthroughs) {
    for (const Playthrough& played : playthroughs) {
      std::string spaced = line_text(game, played.line.rewound(game));
      for (const std::string& move : move_texts(game, played.line)) spaced += move + ' ';
      for (const std::string& text : {line_text(game, played.line), spaced}) {
        const Line line = parse_line(game, text);
        REQUIRE(line.moves == played.moves);
        REQUIRE(std::ranges::equal(line.state, played.states.back()));
      }
    }
  });
}

TEST_CASE("every game with a notation reads back the positions that it writes") {
  for_every_state([](const Game& game, const State& state) {
    if (game.notation() == nullptr || game.is_over(state)) return;
    const Line line = game.notation()->parse_setup(game.notation()->setup_text(state));
    REQUIRE(game.key(line.state) == game.key(state));
    REQUIRE(std::ranges::equal(line.origin, line.state));
  });
}

TEST_CASE("every game's rollouts return what random play does") {
  for (const GamePtr& game : all_games()) {
    INFO(game->spec().identity());
    const int games = std::clamp(50'000 / game->spec().max_plies, 50, 2000);
    Rng rng(2);
    PlayerValues rolled{};
    PlayerValues stepped{};
    State state;
    for (int index = 0; index < games; ++index) {
      rolled += game->rollout(game->start(), rng);
      state = game->start();
      for (float weight = 1; !game->is_over(state); weight *= game->spec().discount) {
        stepped += weight * game->play(state, random_action(*game, state, rng));
      }
    }
    // Four standard errors, at the greatest variance that the returns allow.
    const double margin = 4 * game->spec().max_return * std::sqrt(2.0 / games);
    for (int player = 0; player < kMaxPlayers; ++player) {
      CHECK(rolled[player] / games == Approx(stepped[player] / games).margin(margin));
    }
    CHECK(game->rollout(state, rng) == PlayerValues{});
  }
}

TEST_CASE("chance outcomes are drawn by their probabilities") {
  constexpr int kDraws = 10'000;
  const GamePtr game = chance_game();
  const State state = state_after(*game, "1");
  Rng rng(3);
  double third_outcomes = 0;
  double returns = 0;
  for (int draw = 0; draw < kDraws; ++draw) {
    third_outcomes += random_action(*game, state, rng) == 2 ? 1 : 0;
    returns += game->rollout(state, rng)[0];
  }
  CHECK(third_outcomes / kDraws == Approx(0.75).margin(0.02));
  CHECK(returns / kDraws == Approx(-0.25 + (0.75 * 0.75 / 2)).margin(0.03));
}

TEST_CASE("boards are drawn by seat and encoded by rows from the mover's side") {
  const GamePtr tictactoe = tictactoe_game();
  const State three_marks = state_after(*tictactoe, "154");
  CHECK(tictactoe->draw(three_marks) ==
        ". X .\n"
        ". X O\n"
        ". . .\n");
  CHECK(encoding_of(*tictactoe, three_marks) == std::vector<float>{0, 0, 0, 0, 0, 1, 0, 0, 0,  //
                                                                   0, 1, 0, 0, 1, 0, 0, 0, 0});

  const GamePtr connect4 = connect4_game(3, 2);
  const State three_stones = state_after(*connect4, "112");
  CHECK(connect4->draw(three_stones) ==
        "O . .\n"
        "X X .\n");
  CHECK(encoding_of(*connect4, three_stones) == std::vector<float>{1, 0, 0, 0, 0, 0,  //
                                                                   0, 0, 0, 1, 1, 0});
}

}  // namespace
}  // namespace mctsnet
