#include "cli/command.h"
#include "experiments/training.h"

namespace mctsnet::cli {
namespace {

Job prepare_train(const Config& config, const GamePtr& game) {
  const Training training = prepare_training(config, game, training_data(config, game));
  return [=](const Workplace& workplace) {
    const TrainingResult trained = training.run(workplace);
    const std::string model = std::filesystem::absolute(workplace.folder / kModelFile).string();
    Outcome outcome{.result = {{"checkpoint", model}, {"step", trained.step}},
                    .text = fmt::format("Model after step {}: {}\n", trained.step, model),
                    .finished = trained.finished};
    if (trained.validation_loss) {
      outcome.result["validation_loss"] = *trained.validation_loss;
      outcome.result["validation_accuracy"] = *trained.validation_accuracy;
      outcome.text += fmt::format("Validation loss {:.4f}, accuracy {:.2f}%\n",
                                  *trained.validation_loss, 100 * *trained.validation_accuracy);
    }
    return outcome;
  };
}

const bool has_train = add_command({.name = "train",
                                    .summary = "train an agent's networks, or a world model",
                                    .prepare = prepare_train,
                                    .keeps_folder = true,
                                    .foreign_sections = {"comparison"},
                                    .uses_ranks = true});

}  // namespace
}  // namespace mctsnet::cli
