#include "tests/support/learned_search.h"
#include "tests/support/probe_games.h"
#include "tests/support/torch_catch.h"

namespace mctsnet {
namespace {

TEST_CASE("the tower's answer is the same alone and in a batch and changes no weight") {
  const GamePtr game = connect4_game(4, 4);
  const Model model = fresh_model(*game, tiny_config());
  const Tensor before = model.weights().at("tower.summary.weight").clone();
  const EvaluatorPtr network = make_network_evaluator(game, model.tower());
  const States positions =
      states_after(*game, {"", "1", "2", "12", "21", "123", "44", "33", "34", "43", "1111"});
  const std::vector<std::uint64_t> seeds(positions.size());

  const Evaluations together = network->evaluate(positions, seeds);
  for (int index = 0; index < positions.size(); ++index) {
    const Evaluations alone = network->evaluate(positions.slice(index, index + 1), seeds);
    CHECK(alone.values[0][0] == Approx(together.values[index][0]).margin(1e-5));
    for (int action = 0; action < 4; ++action) {
      CHECK(alone.priors[action] == Approx(together.priors[(4 * index) + action]).margin(1e-5));
    }
  }
  CHECK(together.priors[4 * 10] == 0);  // The full column.
  CHECK(together.priors[41] + together.priors[42] + together.priors[43] == Approx(1));
  CHECK(before.equal(model.weights().at("tower.summary.weight")));
}

TEST_CASE("three classes become values by seat") {
  const GamePtr game = tictactoe_game();
  const ValueCoding coding(game->spec());
  const Tensor logits = torch::tensor({0.6, 0.3, 0.1}).log().expand({2, 3});
  const std::vector<PlayerValues> values =
      coding.values_by_seat(logits, *game, states_after(*game, {"", "4"}));
  CHECK(values[0][0] == Approx(0.5));
  CHECK(values[0][1] == Approx(-0.5));
  CHECK(values[1][0] == Approx(-0.5));
  CHECK(values[1][1] == Approx(0.5));
  CHECK(coding.loss(logits[0], torch::tensor({-0.25, 0.25})).item<double>() ==
        Approx(-(0.75 * std::log(0.3)) - (0.25 * std::log(0.1))));
}

TEST_CASE("three players' values go by seats counted from the mover") {
  const GamePtr game = three_player_game();
  const ValueCoding coding(game->spec());
  const Tensor logits = torch::tensor({0.1, 0.2, 0.3}).atanh().unsqueeze(0);
  const PlayerValues values = coding.values_by_seat(logits, *game, states_after(*game, {"0"}))[0];
  CHECK(values[1] == Approx(0.1));
  CHECK(values[2] == Approx(0.2));
  CHECK(values[0] == Approx(0.3));

  std::vector<float> target;
  append_from_viewpoint(values, 1, 3, target);
  CHECK(coding.loss(logits, torch::tensor(target)).item<double>() == Approx(0).margin(1e-10));
}

}  // namespace
}  // namespace mctsnet
