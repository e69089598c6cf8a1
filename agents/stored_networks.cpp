#include "agents/stored_networks.h"

#include <nlohmann/json.hpp>

#include "mctsnet/model.h"
#include "nets/world_net.h"

namespace mctsnet {
namespace {

bool holds_world_model(const std::filesystem::path& file, const GameSpec& spec) {
  return parse_json(load_checkpoint(file, spec).architecture, file.string())
      .contains("world_model");
}

}  // namespace

std::vector<TracedLayer> trace_layers(const Networks& networks, const Game& game,
                                      StateView position) {
  return networks.tower->trace(game, position);
}

bool holds_search(const std::filesystem::path& file, const GameSpec& spec) {
  return Model::load(file, spec).search() != nullptr;
}

std::int64_t convert_model(const std::filesystem::path& from, const std::filesystem::path& to,
                           const GameSpec& spec) {
  const Checkpoint model = holds_world_model(from, spec)
                               ? WorldNet::load(from, spec)->to_checkpoint()
                               : Model::load(from, spec).to_checkpoint();
  save_checkpoint(to, model);
  std::int64_t weights = 0;
  for (const auto& [name, tensor] : model.tensors) weights += tensor.numel();
  return weights;
}

LearnedPart load_part(const std::filesystem::path& file, const GamePtr& game) {
  if (holds_world_model(file, game->spec())) return {.world = WorldNet::load(file, game->spec())};
  const std::shared_ptr<Tower> tower = Model::load(file, game->spec()).tower();
  return {.evaluator = make_network_evaluator(game, tower, ValueReading::kClass),
          .heads = tower->heads()};
}

}  // namespace mctsnet
