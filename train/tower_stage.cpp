#include "train/tower_stage.h"

#include <cmath>
#include <utility>

namespace mctsnet {
namespace {

class TowerStage final : public Stage {
 public:
  TowerStage(GamePtr game, std::shared_ptr<Tower> tower, LossPtr loss,
             const StageSettings& settings)
      : Stage(settings), game_(std::move(game)), tower_(std::move(tower)), loss_(std::move(loss)) {}

  std::string name() const override { return "tower"; }
  bool trains(const std::string& part) const override { return part == "tower" || part == "loss"; }

  Result train_on(const Examples& examples, int count, double /*progress*/,
                  Rng& rng) const override {
    const std::vector<Pick> picks = draw_picks(examples, count, rng, settings().symmetries);

    return run(make_batch(examples, picks, tower_->options()));
  }

  Measures validate_on(const Batch& batch, Rng& /*rng*/) const override {
    return run(batch).measures;
  }

 private:
  Result run(const Batch& batch) const {
    const Answers answers = tower_answers(*tower_, *game_, batch.positions);
    if (!tower_->heads().policy) return judge_values(answers, batch);
    const Tensor loss = (*loss_)(answers, batch.targets).mean();
    const Tensor has_policy = batch.targets.policy.amax(1) > 0;
    const Tensor accuracy =
        (hits(answers, batch.targets) * has_policy).sum() / has_policy.sum().clamp_min(1);
    return {.surrogate = loss, .measures = {{"loss", loss.detach()}, {"accuracy", accuracy}}};
  }

  /// For a value net. A value counts as right within 0.05, which a wrong class never is.
  Result judge_values(const Answers& answers, const Batch& batch) const {
    const ValueCoding coding(game_->spec(), ValueReading::kClass);
    const Tensor loss = coding.loss(answers.value_logits, batch.targets.values).mean();
    const std::vector<PlayerValues> values =
        coding.values_by_seat(answers.value_logits, *game_, batch.positions);
    const std::vector<float> truths = to_vector<float>(batch.targets.values.select(1, 0));
    double right = 0;
    for (int index = 0; index < batch.positions.size(); ++index) {
      const float value = values[index][game_->mover(batch.positions[index])];
      right += std::abs(value - truths[index]) < 0.05 ? 1 : 0;
    }
    return {.surrogate = loss,
            .measures = {{"loss", loss.detach()},
                         {"accuracy", torch::full_like(loss, right / batch.positions.size())}}};
  }

  GamePtr game_;
  std::shared_ptr<Tower> tower_;
  LossPtr loss_;
};

}  // namespace

std::unique_ptr<Stage> make_tower_stage(GamePtr game, std::shared_ptr<Tower> tower, LossPtr loss,
                                        const StageSettings& settings) {
  return std::make_unique<TowerStage>(std::move(game), std::move(tower), std::move(loss), settings);
}

}  // namespace mctsnet
