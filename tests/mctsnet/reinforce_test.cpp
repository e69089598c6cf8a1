#include "tests/support/learned_search.h"
#include "tests/support/probe_games.h"
#include "tests/support/torch_catch.h"

namespace mctsnet {
namespace {

/// Counts through every sequence of choices that a search can make, like an odometer.
class EveryPath final : public PathChooser {
 public:
  int choose(int /*tree*/, std::span<const double> log_probabilities, bool by_chance) override {
    if (used_ == digits_.size()) digits_.push_back({0, static_cast<int>(log_probabilities.size())});
    const int choice = digits_[used_++].choice;
    probability_ *= std::exp(log_probabilities[choice]);
    if (by_chance) luck_ *= std::exp(log_probabilities[choice]);
    return choice;
  }

  /// Of the sequence just made, and of chance's share in it.
  double probability() const { return probability_; }
  double luck() const { return luck_; }

  bool next() {
    used_ = 0;
    probability_ = luck_ = 1;
    while (!digits_.empty() && ++digits_.back().choice == digits_.back().options)
      digits_.pop_back();
    return !digits_.empty();
  }

 private:
  struct Digit {
    int choice;
    int options;
  };
  std::vector<Digit> digits_;
  std::size_t used_ = 0;
  double probability_ = 1;
  double luck_ = 1;
};

/// For each part, the largest error of the estimator's expected gradient against the gradient of
/// the expected objective.
std::map<std::string, double> bias_by_part(const GamePtr& game, int simulations,
                                           Overrides options) {
  options.insert(options.begin(),
                 {"trainer/estimator=unbiased", "trainer.estimator.leave_one_out_searches=2",
                  "trainer.estimator.baseline=none"});
  const Config config = tiny_config(options);
  const Model model = randomised_model(*game, config);
  const LossPtr loss = Losses::make(config["trainer"]["loss"], game->spec());
  const EstimatorPtr estimator = Estimators::make(config["trainer"]["estimator"]);
  const States roots = states_after(*game, Overrides(estimator->searches_per_root(), ""));

  Tensor expected_objective = torch::zeros({}, torch::kDouble);
  Tensor expected_surrogate = torch::zeros({}, torch::kDouble);
  double total_probability = 0;
  int sequences = 0;
  EveryPath paths;
  do {
    const Trace trace = trace_search(*model.search(), *game, roots, paths,
                                     {simulations, estimator->detaches_policy_inputs()});
    const Tensor losses = (*loss)(trace.answers, made_up_targets(*game, roots));
    expected_surrogate +=
        paths.probability() * estimator->surrogate(losses, trace, estimator->returns(losses, 0), 0);
    total_probability += paths.probability();
    ++sequences;
  } while (paths.next());
  // Again with nothing detached, for the probabilities as functions of all the weights.
  do {
    const Trace trace = trace_search(*model.search(), *game, roots, paths, {simulations});
    const Tensor loss_by_moment = (*loss)(trace.answers, made_up_targets(*game, roots));
    const Tensor objective = config["trainer"]["estimator"]["anytime"].boolean()
                                 ? loss_by_moment.slice(0, 1).mean()
                                 : loss_by_moment[-1].mean();
    expected_objective += paths.luck() * trace.path_log_probability.sum().exp() * objective;
  } while (paths.next());
  REQUIRE(total_probability == Approx(1).epsilon(1e-12));
  REQUIRE(sequences > 8);

  const NamedTensors truth = gradients_of(expected_objective, model);
  REQUIRE(largest_in_part(truth, "simulation_policy") > 1e-6);
  NamedTensors errors = gradients_of(expected_surrogate, model);
  for (auto& [name, error] : errors) error -= truth.at(name);
  std::map<std::string, double> bias;
  for (const std::string& part : model.parts()) bias[part] = largest_in_part(errors, part);
  return bias;
}

void require_no_bias(const std::map<std::string, double>& bias) {
  for (const auto& [part, error] : bias) {
    INFO(part);
    CHECK(error < 1e-12);
  }
}

TEST_CASE("at gamma 1 the expected gradient is the gradient of the expected loss") {
  const std::string anytime =
      GENERATE("trainer.estimator.anytime=false", "trainer.estimator.anytime=true");
  require_no_bias(bias_by_part(mid_game_reward_game(), 3, {anytime}));
  require_no_bias(bias_by_part(chance_game(), 2, {anytime}));
}

TEST_CASE("the leave-one-out baseline adds no bias") {
  require_no_bias(bias_by_part(extra_turn_game(), 2, {"trainer.estimator.baseline=leave_one_out"}));
}

TEST_CASE("detached inputs leave only the simulation policy's own gradient unbiased") {
  const auto bias =
      bias_by_part(mid_game_reward_game(), 3, {"trainer.estimator.detach_policy_inputs=true"});
  CHECK(bias.at("simulation_policy") < 1e-12);
  CHECK(bias.at("tower") > 1e-7);
}

TEST_CASE("a discount or missing anytime weights bias the gradient") {
  const std::string option =
      GENERATE("trainer.estimator.gamma=0.5", "trainer.estimator.anytime_weights=false");
  CHECK(bias_by_part(mid_game_reward_game(), 3, {option}).at("simulation_policy") > 1e-7);
}

std::vector<double> returns_for(const std::vector<float>& losses, int trees, Overrides options,
                                double progress = 0) {
  options.insert(options.begin(),
                 {"trainer/estimator=unbiased", "trainer.estimator.baseline=none"});
  const Tensor answer = float_tensor(losses, {std::ssize(losses) / trees, trees}, torch::kDouble);
  return to_vector<double>(
      Estimators::make(tiny_config(options)["trainer"]["estimator"])->returns(answer, progress));
}

TEST_CASE("returns worked out by hand") {
  const std::vector<float> losses{8, 4, 6, 2};  // Gains of 4, -2 and 4.
  const std::string last_only = "trainer.estimator.anytime=false";
  CHECK(returns_for(losses, 1, {last_only}) == std::vector<double>{6, 2, 4});
  CHECK(returns_for(losses, 1, {last_only, "trainer.estimator.gamma=0.5"}) ==
        std::vector<double>{4, 0, 4});
  CHECK(returns_for(losses, 1, {last_only, "trainer.estimator.gamma={start:0,end:1}"}, 0.5) ==
        std::vector<double>{4, 0, 4});
  CHECK(returns_for({8, 4, 6}, 1, {}) == std::vector<double>{3, -1});

  const std::vector<float> four_trees{4, 4, 4, 4, 0, 2, 4, 6};  // Gains of 4, 2, 0 and -2.
  CHECK(returns_for(four_trees, 4, {"trainer.estimator.baseline=batch_mean"}) ==
        std::vector<double>{3, 1, -1, -3});
  CHECK(returns_for(four_trees, 4,
                    {"trainer.estimator.baseline=leave_one_out",
                     "trainer.estimator.leave_one_out_searches=2"}) ==
        std::vector<double>{2, -2, 2, -2});
}

TEST_CASE("scaling survives returns that are all zero") {
  const EstimatorPtr estimator =
      Estimators::make(tiny_config({"trainer.estimator.scale_returns=true",
                                    "trainer.estimator.entropy=0"})["trainer"]["estimator"]);
  const Tensor losses = torch::ones({3, 2});
  const Trace trace{.path_log_probability = -torch::ones({2, 2}),
                    .path_entropy = torch::ones({2, 2})};
  CHECK(estimator->surrogate(losses, trace, estimator->returns(losses, 0), 0).item<double>() == 1);
}

}  // namespace
}  // namespace mctsnet
