#include <cmath>
#include <string>

#include "nets/tower.h"
#include "nets/value_reader.h"
#include "tests/support/configured_games.h"
#include "tests/support/failure.h"
#include "tests/support/learned_search.h"
#include "tests/support/probe_games.h"
#include "tests/support/torch_catch.h"
#include "train/optimizer.h"

namespace mctsnet {
namespace {

Config shipped_network(const std::string& name) {
  return source_yaml(fmt::format("configs/network/{}.yaml", name));
}

/// As shipped, with 8 channels and 2 blocks if it has those keys.
std::shared_ptr<Tower> narrow_tower(const std::string& name, const GameSpec& spec) {
  Config config = shipped_network(name);
  for (const auto& [key, value] : Config::from_yaml("{channels: 8, blocks: 2}").entries()) {
    if (config.has(key)) config = config.with(key, value);
  }
  use_one_torch_thread();
  torch::manual_seed(1);
  return Towers::make(config, spec);
}

Tensor random_planes(const GameSpec& spec, int count) {
  return (torch::rand({count, spec.planes, spec.height, spec.width}) < 0.3).to(torch::kFloat);
}

NamedTensors weights_of_tower(const Tower& tower) {
  NamedTensors weights;
  for (const auto& entry : tower.named_parameters()) weights[entry.key()] = entry.value();
  return weights;
}

TEST_CASE("every network has the shapes that it declares and ignores batch mates") {
  for (const GamePtr& game : {connect4_game(5, 4), three_player_game()}) {
    const GameSpec& spec = game->spec();
    for (const std::string& name : Towers::names()) {
      CAPTURE(name, spec.name);
      const std::shared_ptr<Tower> tower = narrow_tower(name, spec);
      const Tensor planes = random_planes(spec, 11);
      const Tower::Activations together = tower->run(planes);
      using Shape = std::vector<std::int64_t>;
      CHECK(together.maps.sizes().vec() == Shape{11, tower->channels(), spec.height, spec.width});
      CHECK(together.summary.sizes().vec() == Shape{11, tower->summary_size()});
      CHECK(together.policy_logits.sizes().vec() == Shape{11, spec.actions});
      CHECK(together.value_logits.sizes().vec() == Shape{11, ValueCoding(spec).size()});
      CHECK(together.summary.abs().max().item<double>() < 1);
      for (const int row : {0, 10}) {
        const Tower::Activations alone = tower->run(planes.narrow(0, row, 1));
        CHECK(largest_difference(alone.policy_logits[0], together.policy_logits[row]) < 1e-5);
        CHECK(largest_difference(alone.value_logits[0], together.value_logits[row]) < 1e-5);
      }
    }
  }
}

TEST_CASE("every network learns a rule about cells with both heads", "[slow]") {
  const GameSpec spec = connect4_game(5, 4)->spec();
  const ValueCoding coding(spec);
  for (const std::string& name : Towers::names()) {
    CAPTURE(name);
    const std::shared_ptr<Tower> tower = narrow_tower(name, spec);
    Optimizer optimizer(weights_of_tower(*tower), {});
    Tensor policy_loss;
    Tensor value_loss;
    constexpr int kSteps = 250;
    for (int step = 1; step <= kSteps; ++step) {
      const Tensor planes = random_planes(spec, 32);
      // Two cells name the move, and a third the winner.
      const Tensor cells = planes.flatten(1);
      const Tensor move = (cells.narrow(1, 0, 1) + (2 * cells.narrow(1, 27, 1))).to(torch::kLong);
      const Tensor value = (2 * cells.narrow(1, 13, 1)) - 1;
      const Tower::Activations output = tower->run(planes);
      policy_loss = -output.policy_logits.log_softmax(1).gather(1, move).mean();
      value_loss = coding.loss(output.value_logits, torch::cat({value, -value}, 1)).mean();
      const double learning_rate = 0.01 * (kSteps - step) / kSteps;
      optimizer.update(optimizer.gradients(policy_loss + value_loss), learning_rate, step);
    }
    // Without a look at the board they would be 1.22 and 0.61.
    CHECK(policy_loss.item<double>() < 0.2);
    CHECK(value_loss.item<double>() < 0.1);
  }
}

TEST_CASE("a transformer's cell sees the far corner") {
  const GameSpec spec = connect4_game(7, 6)->spec();
  const Tensor planes = torch::zeros({2, spec.planes, spec.height, spec.width});
  planes[1][0][5][6] = 1;
  const Tensor corner = narrow_tower("transformer", spec)->run(planes).maps.flatten(2).select(2, 0);
  CHECK(largest_difference(corner[0], corner[1]) > 1e-4);
}

TEST_CASE("attention heads have to divide the channels") {
  const Config config = shipped_network("transformer")
                            .with("attention_heads", Config::from_yaml("{heads: 5}")["heads"]);
  CHECK_THAT(failure_of([&] { Towers::make(config, tictactoe_game()->spec()); }),
             contains("5 does not divide the 32 channels"));
}

TEST_CASE("AZNet v0 has as many trainable parameters as in Pgx") {
  for (const auto& [game, expected] :
       {std::pair{"othello", 1'793'995}, {"hex", 1'824'856}, {"go", 1'818'432}}) {
    const GameSpec spec = configured_game(game)->spec();
    const std::shared_ptr<Tower> tower = Towers::make(shipped_network("aznet"), spec);
    const Tower::Activations output = tower->run(random_planes(spec, 1));
    (output.policy_logits.sum() + output.value_logits.sum()).backward();
    std::int64_t count = 0;
    for (const Tensor& weight : tower->parameters()) {
      if (weight.grad().defined()) count += weight.numel();
    }
    CHECK(count == expected);
  }
}

TEST_CASE("AZNet's value is a tanh and its gradient is the error of that") {
  const GameSpec spec = tictactoe_game()->spec();
  const ValueCoding coding(spec);
  const std::shared_ptr<Tower> tower = narrow_tower("aznet", spec);
  const NamedTensors weights = weights_of_tower(*tower);
  weights.at("value.weight").detach().zero_();
  for (const double x : {-20.0, -0.7, 0.0, 2.0}) {
    weights.at("value.bias").detach().fill_(x);
    for (const float target : {-1.0F, 0.0F, 0.4F, 1.0F}) {
      const Tensor logits = tower->run(random_planes(spec, 1)).value_logits[0];
      CHECK(ValueReader(spec).values(to_vector<float>(logits).data(), 0)[0] ==
            Approx(std::tanh(x)).margin(2e-7));
      tower->zero_grad();
      coding.loss(logits, torch::tensor({target, -target})).backward();
      CHECK(weights.at("value.bias").grad().item<double>() ==
            Approx(std::tanh(x) - target).margin(1e-6));
    }
  }
}

TEST_CASE("AZNet v0 keeps its head planes alive at the default learning rate", "[slow]") {
  const GameSpec spec = connect4_game(4, 4)->spec();
  const ValueCoding coding(spec);
  use_one_torch_thread();
  torch::manual_seed(1);
  const std::shared_ptr<Tower> tower = Towers::make(shipped_network("aznet"), spec);
  Optimizer optimizer(weights_of_tower(*tower), {.rule = OptimizerSettings::Rule::kMuon});
  // The targets are noise, on which a head loses nothing by switching its planes off.
  for (int step = 1; step <= 25; ++step) {
    const Tower::Activations output = tower->run(random_planes(spec, 16));
    const Tensor move = torch::randint(spec.actions, {16, 1}, torch::kLong);
    const Tensor value = torch::randn({16, 1}).sign();
    const Tensor loss = coding.loss(output.value_logits, torch::cat({value, -value}, 1)).mean() -
                        output.policy_logits.log_softmax(1).gather(1, move).mean();
    optimizer.update(optimizer.gradients(loss), 0.02, step);
  }
  const Tower::Activations output = tower->run(random_planes(spec, 16));
  for (const Tensor& planes : {output.hidden[0], output.hidden[1]}) {
    CHECK(planes.max().item<double>() > 0);
  }
}

TEST_CASE("AZNet's head planes are pushed back up once they are off everywhere") {
  const GameSpec spec = tictactoe_game()->spec();
  const std::shared_ptr<Tower> tower = narrow_tower("aznet", spec);
  const Tensor level = weights_of_tower(*tower).at("value_planes.norm.bias");
  level.detach().fill_(-100);
  const Tensor planes = tower->run(random_planes(spec, 1)).hidden[1];
  CHECK(planes.abs().max().item<double>() == 0);
  // Of the nine cells, the loss wants four higher and five lower.
  (planes.narrow(1, 4, 5).sum() - planes.narrow(1, 0, 4).sum()).backward();
  CHECK(level.grad().item<double>() == -4);
}

TEST_CASE("training moves all of AZNet but its statistics") {
  const GameSpec spec = tictactoe_game()->spec();
  const std::shared_ptr<Tower> tower = narrow_tower("aznet", spec);
  const NamedTensors weights = weights_of_tower(*tower);
  NamedTensors before;
  for (const auto& [name, weight] : weights) before[name] = weight.detach().add_(0.01).clone();

  Optimizer optimizer(weights, {.weight_decay = 0.1});
  const Tower::Activations output = tower->run(random_planes(spec, 16));
  const Tensor loss = output.policy_logits.square().sum() + output.value_logits.square().sum();
  optimizer.update(optimizer.gradients(loss), 0.01, 1);
  for (const auto& [name, weight] : weights) {
    CAPTURE(name);
    CHECK(weight.equal(before.at(name)) == (name.find(".running_") != std::string::npos));
  }
}

}  // namespace
}  // namespace mctsnet
