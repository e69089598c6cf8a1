// What every game must do. A game that is registered is tested here with no line of its own,
// and again with each change to its config that tests/games/NAME/variants.yaml lists.
#include "games/conformance.h"

#include <algorithm>
#include <filesystem>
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

std::vector<float> encoding_of(const Game& game, StateView state) {
  States one;
  one.push_back(state);
  std::vector<float> planes(game.spec().encoded_size());
  game.encode(one, planes);
  return planes;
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

TEST_CASE("every game conforms, and has an identity of its own") {
  std::set<std::string> identities;
  for (const GamePtr& game : all_games()) {
    INFO(game->spec().identity());
    CHECK(identities.insert(game->spec().identity()).second);
    const std::vector<Finding> findings = check_game(*game);
    CHECK(findings.size() == 8);
    for (const auto& [claim, failure] : findings) {
      INFO(claim << ": " << failure);
      CHECK(failure.empty());
    }
  }
}

enum class Fault { kSpec, kOrder, kLength, kReturn, kKey, kSymmetry, kText, kRollout };

struct FaultyTicTacToe : TicTacToe {
  Fault fault;

  GameSpec spec() const {
    GameSpec spec = TicTacToe::spec();
    if (fault == Fault::kSpec) spec.players = 3;
    if (fault == Fault::kLength) spec = {"short", "", 1, 2, 9, spec.planes, 3, 3, 1, 5};
    return spec;
  }
  void list_actions(Position position, ActionList& actions) const {
    TicTacToe::list_actions(position, actions);
    if (fault == Fault::kOrder) actions.push_back(actions[0]);
  }
  PlayerValues play(Position& position, Action action) const {
    return (fault == Fault::kReturn ? 2.0F : 1.0F) * TicTacToe::play(position, action);
  }
  std::uint64_t key(Position position) const {
    return TicTacToe::key(position) % (fault == Fault::kKey ? 512 : 1 << 20);
  }
  Action transform_action(Action action, int symmetry) const {
    return TicTacToe::transform_action(action, fault == Fault::kSymmetry ? 0 : symmetry);
  }
  std::string action_text(Position position, Action action) const {
    return TicTacToe::action_text(position, fault == Fault::kText ? action / 2 : action);
  }
  PlayerValues rollout(Position position, Rng& rng) const {
    return fault == Fault::kRollout ? PlayerValues{}
                                    : tictactoe_game()->rollout(state_of(position), rng);
  }
};

TEST_CASE("the conformance test finds a planted fault") {
  const auto [fault, claim] =
      GENERATE(std::pair(Fault::kSpec, "spec"), std::pair(Fault::kOrder, "in order"),
               std::pair(Fault::kLength, "games end"), std::pair(Fault::kReturn, "returns are"),
               std::pair(Fault::kKey, "keys"), std::pair(Fault::kSymmetry, "symmetries"),
               std::pair(Fault::kText, "read back"), std::pair(Fault::kRollout, "rollouts"));
  const std::vector<Finding> findings = check_game(*make_game(FaultyTicTacToe{{}, fault}));
  const auto first = std::ranges::find_if_not(findings, &std::string::empty, &Finding::failure);
  REQUIRE(first != findings.end());
  CHECK_THAT(first->claim, contains(claim));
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
