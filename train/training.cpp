#include "train/training.h"

#include "data/keys.h"
#include "eval/keys.h"

namespace mctsnet {

DataSets training_data(const Config& config, const GamePtr& game) {
  const bool transitions = config["trainer"]["name"].text() == "world_model";
  return {game, read_training_data(config, game, transitions)};
}

Training prepare_training(const Config& config, const GamePtr& game, const DataSets& data) {
  read_memory_limit(config);  // Also where no stage has steps to hold to it.
  return Trainers::named(config["trainer"]["name"])(config, game, data);
}

}  // namespace mctsnet
