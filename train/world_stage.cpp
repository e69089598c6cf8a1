#include "train/world_stage.h"

#include <utility>

#include "data/fidelity.h"

namespace mctsnet {
namespace {

class WorldStage final : public Stage {
 public:
  WorldStage(GamePtr game, std::shared_ptr<WorldNet> net, const StageSettings& settings)
      : Stage(settings), game_(std::move(game)), net_(std::move(net)) {}

  std::string name() const override { return "world model"; }
  bool trains(const std::string& /*part*/) const override { return true; }

  Result train_on(const Examples& examples, int count, double /*progress*/,
                  Rng& rng) const override {
    // In a puzzle one move in a hundred is paid, and a planner needs those above all. The rules are
    // a function, so showing some of it more often changes no right answer.
    constexpr int kCandidates = 16;
    std::vector<Pick> picks = draw_picks(examples, kCandidates * count, rng, settings().symmetries);
    int paid = 0;
    for (std::size_t index = count; index < picks.size() && paid < count / 8; ++index) {
      if (examples.label(picks[index].example).values != PlayerValues{})
        picks[paid++] = picks[index];
    }
    picks.resize(count);
    return run(make_batch(examples, picks, torch::kFloat));
  }

  Measures validate_on(const Batch& batch, Rng& /*rng*/) const override {
    return run(batch).measures;
  }

 private:
  Result run(const Batch& batch) const {
    const std::vector<Action> actions = to_vector<Action>(batch.targets.policy.argmax(1));
    std::vector<Scene> scenes;
    std::vector<Transition> truths;
    for (int row = 0; row < batch.positions.size(); ++row) {
      scenes.push_back(scene_of(*game_, batch.positions[row]));
      truths.push_back(transition_of(*game_, batch.positions[row], actions[row]));
    }
    const WorldNet::Logits logits = net_->forward(scenes, actions);
    const Tensor loss = net_->loss(logits, scenes, truths).mean();
    const double exact = match_rates(net_->decode(logits, scenes), truths).all.rate();
    return {.surrogate = loss,
            .measures = {{"loss", loss.detach()}, {"accuracy", torch::scalar_tensor(exact)}}};
  }

  GamePtr game_;
  std::shared_ptr<WorldNet> net_;
};

}  // namespace

std::unique_ptr<Stage> make_world_stage(GamePtr game, std::shared_ptr<WorldNet> net,
                                        const StageSettings& settings) {
  return std::make_unique<WorldStage>(std::move(game), std::move(net), settings);
}

}  // namespace mctsnet
