#include "jobs/command.h"
#include "train/training.h"

namespace mctsnet::cli {
namespace {

Job prepare_train(const Config& config, const GamePtr& game) {
  const DataSets data = training_data(config, game);
  const Training training = prepare_training(config, game, data);
  const std::string trainer = config["trainer"]["name"].text();
  const bool is_held_out =
      data.is_held_out(Split::kValidation) || trainer == "selfplay" || trainer == "ppo";
  const std::string split = is_held_out ? "validation" : "training";
  return [=](const Workplace& workplace) {
    const TrainingResult trained = training.run(workplace);
    const std::string model = std::filesystem::absolute(workplace.folder / kModelFile).string();
    Outcome outcome{.result = {{"checkpoint", model}, {"step", trained.step}},
                    .text = fmt::format("Model after step {}: {}\n", trained.step, model),
                    .finished = trained.finished};
    if (trained.validation_loss) {
      outcome.result[split + "_loss"] = *trained.validation_loss;
      outcome.result[split + "_accuracy"] = *trained.validation_accuracy;
      outcome.text +=
          fmt::format("{} loss {:.4f}, accuracy {:.2f}%\n", is_held_out ? "Validation" : "Training",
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
