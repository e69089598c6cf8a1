#include "nets/checkpoint.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/migration.h"
#include "core/model_file.h"

namespace mctsnet {

Tensor flatten_tensors(const NamedTensors& tensors) {
  std::vector<Tensor> pieces;
  pieces.reserve(tensors.size());
  for (const auto& [name, tensor] : tensors) pieces.push_back(tensor.detach().flatten());
  return torch::cat(pieces);
}

void save_checkpoint(const std::filesystem::path& path, const Checkpoint& checkpoint) {
  Safetensors file{.metadata = {{"game", checkpoint.game},
                                {"architecture", checkpoint.architecture},
                                {"training", checkpoint.training}}};
  for (const auto& [name, tensor] : checkpoint.tensors) {
    const Tensor host = to_host(tensor, torch::kFloat);
    if (!host.isfinite().all().item<bool>()) {
      throw RunError("{}: not written, because '{}' is not finite", path.string(), name);
    }
    file.arrays[name] = {.dtype = "F32",
                         .shape = host.sizes().vec(),
                         .bytes = {static_cast<const char*>(host.data_ptr()), host.nbytes()}};
  }
  if (!checkpoint.tuned.empty()) file.metadata[kTunedKey] = checkpoint.tuned;
  if (!checkpoint.seen.empty()) file.metadata[kSeenKey] = checkpoint.seen;
  write_model_file(path, file);
}

Checkpoint load_checkpoint(const std::filesystem::path& path, const GameSpec& spec) {
  Safetensors file = read_model_file(path);
  const auto migrated = [&](const char* key) {
    const std::string& text = file.metadata[key];
    if (text.empty()) return text;
    return json_text(
        migrate(Config::from_json(parse_json(text, path.string()), path.string())).to_json());
  };
  Checkpoint checkpoint{.game = file.metadata["game"],
                        .architecture = migrated("architecture"),
                        .training = migrated("training"),
                        .tuned = file.metadata[kTunedKey],
                        .seen = file.metadata[kSeenKey]};
  if (checkpoint.game != spec.identity()) {
    throw InputError("{}: a model for {}, but the game is {}", path.string(), checkpoint.game,
                     spec.identity());
  }
  for (const auto& [name, array] : file.arrays) {
    if (array.dtype != "F32") {
      throw InputError("{}: '{}' is {}, not F32", path.string(), name, array.dtype);
    }
    const Tensor tensor = torch::empty(array.shape, torch::kFloat);
    std::ranges::copy(array.bytes, static_cast<char*>(tensor.data_ptr()));
    if (!tensor.isfinite().all().item<bool>()) {
      throw InputError("{}: '{}' holds a number that is not finite", path.string(), name);
    }
    checkpoint.tensors[name] = tensor;
  }
  return checkpoint;
}

void copy_tensors(const NamedTensors& sources, const std::string& prefix,
                  const NamedTensors& targets, const std::string& origin) {
  for (const auto& [name, target] : targets) {
    const auto source = sources.find(prefix + name);
    if (source == sources.end()) throw InputError("{}: '{}{}' is missing", origin, prefix, name);
    if (source->second.sizes() != target.sizes()) {
      throw InputError("{}: '{}{}' has shape {}, but the network needs {}", origin, prefix, name,
                       source->second.sizes().vec(), target.sizes().vec());
    }
    target.detach().copy_(source->second);
  }
}

}  // namespace mctsnet
