#include <set>

#include "mctsnet/stopping.h"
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

/// Both first moves lead on to the same position.
GamePtr diamond_game() {
  constexpr int kEnd = ScriptedRules::kEnd;
  return make_game(
      ScriptedRules({.name = "diamond", .actions = 2},
                    {{.mover = 0, .moves = {{0, 1}, {1, 2}}},
                     {.mover = 1, .moves = {{0, 3}}},
                     {.mover = 1, .moves = {{1, 3, zero_sum(0, 0.25)}}},
                     {.mover = 0, .moves = {{0, kEnd, zero_sum(0, 0.5)}, {1, kEnd}}}}));
}

/// Three cells in a ring, with no goal.
struct Ring {
  using Position = std::int32_t;

  static GameSpec spec() {
    return {.name = "ring",
            .players = 1,
            .actions = 2,
            .planes = 3,
            .height = 1,
            .width = 1,
            .max_plies = 100,
            .is_puzzle = true};
  }
  static Position start() { return 0; }
  static bool is_over(Position /*cell*/) { return false; }
  static int mover(Position /*cell*/) { return 0; }
  static void list_actions(Position /*cell*/, ActionList& actions) {
    for (const Action action : {0, 1}) actions.push_back(action);
  }
  static PlayerValues play(Position& cell, Action action) {
    cell = (cell + 1 + action) % 3;
    return {};
  }
  static void encode(Position cell, std::span<float> planes) { planes[cell] = 1; }
  static std::uint64_t key(Position cell) { return cell; }
  static std::string action_text(Position /*cell*/, Action action) {
    return std::to_string(action);
  }
  static std::string draw(Position cell) { return std::to_string(cell); }
};

/// For each part, the largest error of the estimator's expected gradient against the gradient of
/// the expected objective.
std::map<std::string, double> bias_by_part(const GamePtr& game, TraceSettings settings,
                                           Overrides options) {
  const bool learns_baseline = std::erase(options, "learned_baseline") > 0;
  options.insert(options.begin(),
                 {"trainer/estimator=unbiased", "trainer.estimator.leave_one_out_searches=2",
                  "trainer.estimator.baseline=none"});
  const Config config = tiny_config(options);
  const Model model = randomised_model(*game, config);
  const Config wrapped =
      tiny_config({"trainer/estimator=learned_baseline"})["trainer"]["estimator"].with(
          "inner", config["trainer"]["estimator"]);
  const Objective trained = objective_of(
      game,
      learns_baseline ? config.with("trainer", config["trainer"].with("estimator", wrapped))
                      : config,
      model);
  for (const auto& [name, weight] : trained.weights())
    weight.detach().add_(torch::randn_like(weight));
  const auto& [loss, estimator, tutor_weight] = trained;
  const States roots = states_after(*game, Overrides(estimator->searches_per_root(), ""));
  settings.detach_policy_inputs = estimator->detaches_policy_inputs();
  std::set<double> simulations_made;

  Tensor expected_objective = torch::zeros({}, torch::kDouble);
  Tensor expected_surrogate = torch::zeros({}, torch::kDouble);
  double total_probability = 0;
  int sequences = 0;
  EveryPath paths;
  do {
    const Trace trace = trace_search(*model.search(), *game, roots, paths, settings);
    expected_surrogate +=
        paths.probability() * trained(trace, made_up_targets(*game, roots), 0).surrogate;
    simulations_made.insert(trace.answers.visits[-1].sum().item<double>());
    total_probability += paths.probability();
    ++sequences;
  } while (paths.next());
  // Again with nothing detached, for the probabilities as functions of all the weights.
  settings.detach_policy_inputs = false;
  do {
    const Trace trace = trace_search(*model.search(), *game, roots, paths, settings);
    const Tensor loss_by_moment = (*loss)(trace.answers, made_up_targets(*game, roots));
    const Tensor objective = config["trainer"]["estimator"]["anytime"].boolean()
                                 ? loss_by_moment.slice(0, 1).mean()
                                 : loss_by_moment[-1].mean();
    expected_objective += paths.luck() * trace.path_log_probability.sum().exp() * objective;
  } while (paths.next());
  REQUIRE(total_probability == Approx(1).epsilon(1e-12));
  REQUIRE(sequences > 8);
  REQUIRE((simulations_made.size() > 1) == (settings.proofs || settings.calls));

  const NamedTensors truth = gradients_of(expected_objective, model);
  REQUIRE(largest_in_part(truth, "simulation_policy") > 1e-6);
  NamedTensors errors = gradients_of(expected_surrogate, model);
  for (auto& [name, error] : errors) error -= truth.at(name);
  // The doubt has an objective of its own, which must move nothing else.
  std::erase_if(errors, [](const auto& error) { return error.first.starts_with("readout.doubt"); });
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
  require_no_bias(bias_by_part(mid_game_reward_game(), {3}, {anytime}));
  require_no_bias(bias_by_part(chance_game(), {2}, {anytime}));
}

TEST_CASE("nor do shared nodes, loops and stopping add any bias") {
  const TraceSettings graph{.simulations = 4, .transpositions = true};
  require_no_bias(bias_by_part(diamond_game(), graph, {"agent/simulation_policy=contextual"}));
  require_no_bias(bias_by_part(make_game(Ring()), {.simulations = 3, .transpositions = true}, {}));
  require_no_bias(bias_by_part(extra_turn_game(), {.simulations = 4, .proofs = true}, {}));
  require_no_bias(
      bias_by_part(diamond_game(), {.simulations = 4, .transpositions = true, .calls = 4}, {}));
}

TEST_CASE("a learned baseline adds no bias") {
  require_no_bias(bias_by_part(mid_game_reward_game(), {3}, {"learned_baseline"}));
}

TEST_CASE("the leave-one-out baseline adds no bias") {
  require_no_bias(
      bias_by_part(extra_turn_game(), {2}, {"trainer.estimator.baseline=leave_one_out"}));
}

TEST_CASE("detached inputs leave only the simulation policy's own gradient unbiased") {
  const auto bias =
      bias_by_part(mid_game_reward_game(), {3}, {"trainer.estimator.detach_policy_inputs=true"});
  CHECK(bias.at("simulation_policy") < 1e-12);
  CHECK(bias.at("tower") > 1e-7);
}

TEST_CASE("a discount or missing anytime weights bias the gradient") {
  const std::string option =
      GENERATE("trainer.estimator.gamma=0.5", "trainer.estimator.anytime_weights=false");
  CHECK(bias_by_part(mid_game_reward_game(), {3}, {option}).at("simulation_policy") > 1e-7);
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

TEST_CASE("the doubt learns to go on only where the answer will get better") {
  // The second move is the good one. Tree 0 finds that after five simulations, and tree 1 knows it.
  const Tensor logits = torch::tensor({-3.F, 3.F}).repeat({11, 2, 1});
  logits.select(1, 0).slice(0, 0, 5).neg_();
  const Tensor log_doubt = torch::full({2}, -1.F).requires_grad_();
  const Answers answers{.log_policy = logits.log_softmax(2),
                        .move_logits = logits,
                        .log_doubt = log_doubt.expand({11, 2})};
  CHECK(detail::cost_of_stopping(answers, torch::zeros({2}, torch::kBool)).item<float>() == 0);
  detail::cost_of_stopping(answers, torch::ones({2}, torch::kBool)).backward();
  CHECK(log_doubt.grad()[0].item<float>() < 0);
  CHECK(log_doubt.grad()[1].item<float>() > 0);
}

TEST_CASE("a doubt that stops every search at once is raised, and one that stops some is not") {
  // Of the first root's first reading. Later readings have a usual doubt.
  const auto gradient_at = [](float other_root, bool is_other_exact) {
    const Tensor first = torch::tensor({-12.F, other_root}).requires_grad_();
    const Tensor logits = torch::zeros({11, 2, 3});
    const Answers answers{.log_policy = logits.log_softmax(2),
                          .move_logits = logits,
                          .log_doubt = torch::cat({first.unsqueeze(0), torch::zeros({10, 2})})};
    detail::cost_of_stopping(answers, torch::tensor({true, is_other_exact})).backward();
    return first.grad()[0].item<float>();
  };
  CHECK(gradient_at(-12, true) < -1e-4);
  CHECK(gradient_at(0, false) < -1e-4);
  CHECK(gradient_at(0, true) >= 0);
}

}  // namespace
}  // namespace mctsnet
