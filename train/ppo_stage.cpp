#include "train/ppo_stage.h"

#include <utility>

namespace mctsnet {
namespace {

class PpoStage final : public Stage {
 public:
  PpoStage(GamePtr game, std::shared_ptr<Tower> tower, const PpoSettings& ppo,
           const StageSettings& settings)
      : Stage(settings), game_(std::move(game)), tower_(std::move(tower)), ppo_(ppo) {}

  std::string name() const override { return "ppo"; }
  bool trains(const std::string& part) const override { return part == "tower"; }

  Result train_on(const Examples& examples, int count, double /*progress*/,
                  Rng& rng) const override {
    // A move's probability was recorded for one orientation of the board alone.
    const std::vector<Pick> picks = draw_picks(examples, count, rng, /*symmetries=*/false);
    std::vector<float> recorded;
    for (const Pick& pick : picks) {
      const OnPolicy then = *examples.label(pick.example).on_policy;
      recorded.insert(recorded.end(), {then.log_probability, then.advantage});
    }
    const std::vector<Tensor> columns =
        float_tensor(recorded, {count, 2}, tower_->options()).unbind(1);
    const Tensor& advantage = columns[1];  // [B]

    const Batch batch = make_batch(examples, picks, tower_->options());
    const Answers answers = tower_answers(*tower_, *game_, batch.positions);
    const Tensor log_policy = answers.log_policy[0];  // [B, A]
    const Tensor ratio = ((batch.targets.policy * log_policy).sum(1) - columns[0]).exp();
    const Tensor clipped = ratio.clamp(1 - ppo_.clip, 1 + ppo_.clip);
    const Tensor gain = torch::minimum(ratio * advantage, clipped * advantage).mean();
    const Tensor entropy = -(log_policy.exp() * log_policy).sum(1).mean();
    Tensor value_loss = value_loss_of(answers, batch);
    if (ppo_.value_weight == 0) value_loss = value_loss.detach();

    const Tensor loss = (ppo_.value_weight * value_loss) - gain - (ppo_.entropy_weight * entropy);
    return {.surrogate = loss,
            .measures = {{"loss", loss.detach()},
                         {"value_loss", value_loss.detach()},
                         {"policy_entropy", entropy.detach()},
                         {"clipped_share", (ratio != clipped).to(loss.dtype()).mean()}}};
  }

  /// Against a solver's labels.
  Measures validate_on(const Batch& batch, Rng& /*rng*/) const override {
    const Answers answers = tower_answers(*tower_, *game_, batch.positions);
    return {{"loss", (ppo_.value_weight * value_loss_of(answers, batch)) -
                         log_mass_on_best(answers, batch.targets).mean()},
            {"accuracy", hits(answers, batch.targets).mean()}};
  }

 private:
  Tensor value_loss_of(const Answers& answers, const Batch& batch) const {
    return ValueCoding(game_->spec()).loss(answers.value_logits, batch.targets.values).mean();
  }

  GamePtr game_;
  std::shared_ptr<Tower> tower_;
  PpoSettings ppo_;
};

}  // namespace

std::unique_ptr<Stage> make_ppo_stage(GamePtr game, std::shared_ptr<Tower> tower,
                                      const PpoSettings& ppo, const StageSettings& settings) {
  return std::make_unique<PpoStage>(std::move(game), std::move(tower), ppo, settings);
}

}  // namespace mctsnet
