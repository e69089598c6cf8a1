// The Eigen path and the fused trunk, against plain LibTorch in doubles.

#include <fmt/ranges.h>

#include "mctsnet/agent.h"
#include "mctsnet/packed_check.h"
#include "mctsnet/packed_network.h"
#include "mctsnet/reference_search.h"
#include "nets/fused_gru.h"
#include "nets/fused_trunk.h"
#include "tests/support/configured_games.h"
#include "tests/support/learned_search.h"
#include "tests/support/probe_games.h"
#include "tests/support/torch_catch.h"

namespace mctsnet {
namespace {

double largest_gap(std::span<const float> first, std::span<const float> second) {
  REQUIRE(first.size() == second.size());
  double largest = 0;
  for (std::size_t index = 0; index < first.size(); ++index) {
    const double gap = std::abs(first[index] - second[index]);
    largest = gap <= largest ? largest : gap;  // Keeps a NaN.
    if (std::isnan(largest)) break;
  }
  return largest;
}

/// From games of random moves.
Turns turns_of_random_play(const Game& game, int count) {
  Turns turns;
  Rng rng(3);
  for (State state = game.start(); turns.size() < count;) {
    if (game.is_over(state)) state = game.start();
    if (game.mover(state) != kChance) turns.add(state, rng(), turns.size());
    game.play(state, random_action(game, state, rng));
  }
  return turns;
}

TEST_CASE("the fused trunk has the outputs and gradients of LibTorch's convolutions") {
  const std::string sizes = GENERATE("1 0", "5 1", "32 2", "35 1");
  const int count = GENERATE(1, 15);
  const GamePtr game = connect4_game();
  const Config config = tiny_config({"network.channels=" + sizes.substr(0, sizes.find(' ')),
                                     "network.blocks=" + sizes.substr(sizes.size() - 1)});
  const States positions = turns_of_random_play(*game, count).positions;
  const Model plain = randomised_model(*game, config);
  const Model fused = randomised_model(*game, config);
  fused.search()->to(torch::kFloat);
  REQUIRE(can_fuse_trunk(observe(*game, positions, fused.tower()->options()).planes));
  REQUIRE(!can_fuse_trunk(observe(*game, positions, plain.tower()->options()).planes));

  const Tensor expected = plain.tower()->forward(*game, positions).maps;
  const Tensor maps = fused.tower()->forward(*game, positions).maps;
  CHECK(largest_difference(maps, expected) <= 1e-5 * (1 + expected.max().item<double>()));
  const Tensor mix = torch::randn_like(expected);
  const NamedTensors wanted = gradients_of((mix * expected).sum(), plain);
  for (const auto& [name, gradient] : gradients_of((mix * maps).sum(), fused)) {
    INFO(name);
    CHECK(largest_difference(gradient, wanted.at(name)) <=
          1e-5 * (1 + wanted.at(name).abs().max().item<double>()));
  }
  CHECK(largest_in_part(wanted, "tower") > 0.01);

  const torch::NoGradGuard no_gradients;
  CHECK(fused.tower()->forward(*game, positions).maps.equal(maps));
}

TEST_CASE("the fused trunk notices any change of its weights") {
  const GamePtr game = connect4_game();
  const Model model = fresh_model(*game, tiny_config());
  const States positions = turns_of_random_play(*game, 3).positions;
  const Tensor before = model.tower()->forward(*game, positions).maps;
  model.weights().at("tower.trunk.blocks.0.second.bias").data_ptr<float>()[0] += 1;
  CHECK(largest_difference(model.tower()->forward(*game, positions).maps, before) > 0.5);
}

TEST_CASE("the fused GRU has the outputs and gradients of LibTorch's cell") {
  const int size = GENERATE(1, 7, 16, 71);
  torch::nn::GRUCell cell(5, size);
  const Tensor input = (4 * torch::randn({9, 5})).requires_grad_();
  const Tensor wider = torch::randn({9, size + 2}).requires_grad_();
  const Tensor mix = torch::randn({9, size});
  std::vector<Tensor> inputs = cell->parameters();
  inputs.insert(inputs.end(), {input, wider});
  const auto results = [&](const Tensor& next) {
    std::vector<Tensor> all = torch::autograd::grad({(mix * next).sum()}, inputs);
    all.push_back(next);
    return all;
  };
  const std::vector<Tensor> wanted = results(cell(input, wider.slice(1, 2)));
  const std::vector<Tensor> found = results(run_gru(cell, input, wider.slice(1, 2)));
  for (std::size_t index = 0; index < wanted.size(); ++index)
    CHECK(largest_difference(found[index], wanted[index]) < 2e-5);
}

TEST_CASE("trees grown on Eigen are traced as the reference search traces them") {
  const Overrides parts = GENERATE(Overrides{}, Overrides{"agent=mctsnet_wide"});
  const bool is_frozen = GENERATE(false, true);
  const GamePtr game = GENERATE(connect4_game(4, 4), configured_game("pig"));
  const Model model = randomised_model(*game, tiny_config(parts));
  model.search()->to(torch::kFloat);
  for (const Tensor& weight : model.tower()->parameters()) weight.set_requires_grad(!is_frozen);
  const States roots = turns_of_random_play(*game, 9).positions.slice(5, 9);
  const auto results = [&](const auto& search, const TraceSettings& settings) {
    SampledPaths paths(std::vector<std::uint64_t>{1, 2, 3, 4});
    const Trace trace = search(*model.search(), *game, roots, paths, settings);
    NamedTensors all =
        gradients_of(trace.answers.log_policy.exp().square().sum() +
                         trace.answers.value_logits.sum() + trace.path_log_probability.sum(),
                     model);
    all["length"] = trace.path_length;
    return flatten_tensors(all);
  };
  TraceSettings settings{.simulations = 14, .transpositions = is_frozen, .proofs = is_frozen};
  const Tensor wanted = results(trace_reference_search, settings);
  settings.packed = model.pack(game->spec(), true).search;
  REQUIRE(settings.packed);
  CHECK((results(trace_search, settings) - wanted).norm().item<double>() <
        1e-4 * wanted.norm().item<double>());
}

TEST_CASE("a packed tower answers as LibTorch does and to the same bits in any batch") {
  const Overrides network = GENERATE(
      Overrides{}, Overrides{"network.channels=32", "network.blocks=2", "network.summary=64"},
      Overrides{"network=mlp", "network.hidden=[20,70,9]"},
      Overrides{"network=mlp", "network.heads=value"},
      Overrides{"network=pooled_resnet", "network.channels=5", "network.blocks=1",
                "network.rim=1"});
  const GamePtr game = GENERATE(connect4_game(), three_player_game());
  if (game->spec().height < 3 && std::ranges::count(network, "network.rim=1") > 0) return;
  const Config config =
      compose(
          {.search_path = {MCTSNET_SOURCE_DIR "/configs"}, .name = "train", .overrides = network})
          .job;
  const Model model(game->spec(), config["network"], std::nullopt, 1);
  for (const auto& [name, weight] : model.weights()) {
    weight.detach().add_(torch::randn_like(weight), 0.03);
  }
  const EvaluatorPtr packed = make_packed_evaluator(game, model.pack(game->spec(), false).tower);
  model.tower()->to(torch::kDouble);
  const Turns turns = turns_of_random_play(*game, 53);

  const Evaluations found = packed->evaluate(turns.positions, turns.seeds);
  const Evaluations wanted =
      make_network_evaluator(game, model.tower())->evaluate(turns.positions, turns.seeds);
  CHECK(largest_gap(found.priors, wanted.priors) < 1e-4);
  const int actions = game->spec().actions;
  for (int row = 0; row < turns.size(); ++row) {
    CHECK(largest_gap(found.values[row], wanted.values[row]) < 1e-4);
    const Evaluations alone = packed->evaluate(turns.positions.slice(row, row + 1), turns.seeds);
    CHECK(largest_gap(alone.priors, std::span(found.priors).subspan(row * actions, actions)) == 0);
    CHECK(largest_gap(alone.values[0], found.values[row]) == 0);
  }
}

TEST_CASE("a cell's own logit reaches its move, in LibTorch and when packed") {
  const GamePtr game = tictactoe_game();
  const Config config = tiny_config({"network=pooled_resnet", "network.cell_policy=true"});
  const Model model(game->spec(), config["network"], std::nullopt, 1);
  // With no other logits, the prior follows the sum of each cell's features.
  for (const auto& [name, weight] : model.weights()) {
    if (name.find("policy.") != std::string::npos) weight.detach().zero_();
  }
  model.weights().at("tower.cell_policy.weight").detach().fill_(1);
  const Turns turns = turns_of_random_play(*game, 40);
  const TowerOutput output = model.tower()->forward(*game, turns.positions);
  const Tensor priors = masked_log_softmax(output.maps.sum(1).flatten(1), output.legal).exp();
  CHECK(largest_difference(output.log_prior.exp(), priors) < 1e-5);
  const EvaluatorPtr packed = make_packed_evaluator(game, model.pack(game->spec(), false).tower);
  CHECK(largest_gap(packed->evaluate(turns.positions, turns.seeds).priors,
                    to_vector<float>(priors)) < 1e-4);
}

/// Each registered part that claims a copy on Eigen, in the default search; and some of their keys.
std::vector<Overrides> packed_variants() {
  std::vector<Overrides> variants{
      {"agent/simulation_policy=guided", "agent.simulation_policy.hidden=0"},
      {"network.summary=64", "agent.backup.hidden=0", "agent.embedding.with_value=false"},
      {"agent.backup.statistics=false", "agent.readout.from_prior=false"}};
  const GamePtr game = tictactoe_game();
  for (const Overrides& options : options_by_group()) {
    for (const std::string& option : options) {
      if (option.starts_with("agent/") &&
          fresh_model(*game, tiny_config({option})).pack(game->spec(), true).search)
        variants.push_back({option});
    }
  }
  return variants;
}

TEST_CASE("every copy on Eigen passes the check that is made before it plays") {
  const GamePtr game = connect4_game();
  const std::vector<Overrides> variants = packed_variants();
  CHECK(variants.size() >= 3 + 11);
  for (const Overrides& parts : variants)
    CHECK(pack_if_faithful(fresh_model(*game, tiny_config(parts)), game, true).obstacle.empty());
  for (const std::string& name : Towers::names()) {
    const Config config =
        compose({{MCTSNET_SOURCE_DIR "/configs"}, "train", {"network=" + name}}).job;
    const Model model(game->spec(), config["network"], std::nullopt, 1);
    CHECK(pack_if_faithful(model, game, false).obstacle ==
          model.pack(game->spec(), false).obstacle);
  }
}

TEST_CASE("a packed search answers as LibTorch does along the same paths") {
  const Overrides parts = GENERATE(from_range(packed_variants()));
  INFO(fmt::format("{}", parts));
  std::vector<GamePtr> games = probe_games();
  games.push_back(connect4_game());
  for (const GamePtr& game : games) {
    const Model model = randomised_model(*game, tiny_config(parts));
    const Model::Packed packed = model.pack(game->spec(), true);
    const Turns turns = turns_of_random_play(*game, 9);
    const auto decide = [&](const auto& net) {
      return make_mctsnet_agent(game, net, {.budget = {25}})->decide(turns);
    };
    const std::vector<Decision> found = decide(packed.search);
    const std::vector<Decision> wanted = decide(model.search());
    for (int turn = 0; turn < turns.size(); ++turn) {
      CHECK(largest_gap(found[turn].policy, wanted[turn].policy) < 1e-4);
      CHECK(*found[turn].value_for_mover == Approx(*wanted[turn].value_for_mover).margin(1e-4));
      CHECK(found[turn].cost.network_calls == wanted[turn].cost.network_calls);
      CHECK(std::ranges::equal(found[turn].root_moves, wanted[turn].root_moves, {},
                               &RootMove::visits, &RootMove::visits));
    }
  }
}

TEST_CASE("a packed search grows the same graph and proofs as LibTorch's") {
  const GamePtr game = configured_game(GENERATE("tictactoe", "gridworld", "pig"));
  const Model model = randomised_model(*game, tiny_config());
  const MctsNetSettings settings{
      .budget = {60}, .transpositions = true, .follows_proofs = GENERATE(false, true)};
  const Turns turns = turns_of_random_play(*game, 5);
  const auto found =
      make_mctsnet_agent(game, model.pack(game->spec(), true).search, settings)->decide(turns);
  const auto wanted = make_mctsnet_agent(game, model.search(), settings)->decide(turns);
  for (int turn = 0; turn < turns.size(); ++turn) {
    CHECK(largest_gap(found[turn].policy, wanted[turn].policy) < 1e-4);
    CHECK(found[turn].cost.network_calls == wanted[turn].cost.network_calls);
    CHECK(found[turn].cost.simulations == wanted[turn].cost.simulations);
  }
}

TEST_CASE("a packed search reuses its subtree as LibTorch's does") {
  const GamePtr game = connect4_game(4, 4);
  const Model model = randomised_model(*game, tiny_config());
  const MctsNetSettings settings{.budget = {30}, .reuse_subtree = true};
  const auto packed = make_mctsnet_agent(game, model.pack(game->spec(), true).search, settings);
  const auto plain = make_mctsnet_agent(game, model.search(), settings);
  for (const std::string line : {"", "2", "23"}) {
    const Turns turns = turns_at(state_after(*game, line));
    const Decision found = packed->decide(turns)[0];
    CHECK(largest_gap(found.policy, plain->decide(turns)[0].policy) < 1e-4);
    int visits = 0;
    for (const RootMove& move : found.root_moves) visits += move.visits;
    CHECK((visits > 30) == !line.empty());
  }
}

TEST_CASE("a search whose backup or policy has no copy on Eigen takes the rest from there") {
  const GamePtr game = GENERATE(connect4_game(), configured_game("pig"));
  const bool lacks_backup = GENERATE(false, true);
  const Model model = randomised_model(
      *game,
      tiny_config({lacks_backup ? "agent/backup=tree_gru" : "agent/simulation_policy=modulated"}));
  model.search()->to(torch::kFloat);
  std::shared_ptr<const PackedMctsNet> copy = model.pack(game->spec(), true, true).search;
  if (lacks_backup) {
    packed::Weights weights;
    for (const auto& [name, weight] : model.weights())
      weights[name] = {weight.data_ptr<float>(), weight.sizes().vec()};
    copy = std::make_shared<const PackedMctsNet>(
        PartKinds{"projected", "", "contextual", "valuing", true}, game->spec(),
        model.pack(game->spec(), false).tower, weights);
  }
  REQUIRE(copy->has_backup() != lacks_backup);
  REQUIRE(copy->has_policy() == lacks_backup);
  CHECK(searches_agree(*model.search(), *copy, *game));
}

TEST_CASE("a part without a copy on Eigen is named") {
  const GamePtr game = connect4_game();
  const Model model = fresh_model(*game, tiny_config({"agent/readout=heads"}));
  CHECK(model.pack(game->spec(), true).obstacle == "the readout heads");
  CHECK(model.pack(game->spec(), false).tower != nullptr);
}

}  // namespace
}  // namespace mctsnet
