// Weights on disk, with all that is needed to build their network again. A file is safetensors
// or, if its name ends in .json, JSON. See docs/formats.md.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "core/json.h"
#include "nets/tensors.h"

namespace mctsnet {

/// By the names that PyTorch would give them.
using NamedTensors = std::map<std::string, Tensor>;

/// All their numbers in one vector, in the order of the names.
Tensor flatten_tensors(const NamedTensors& tensors);

struct Checkpoint {
  /// GameSpec::identity.
  std::string game;
  /// JSON text: the config of each network.
  std::string architecture;
  /// JSON text: how far training had come, for whoever wrote it.
  std::string training = "{}";
  NamedTensors tensors;
  /// JSON text, or empty: the constants that were tuned for these weights.
  std::string tuned;
  /// JSON text, or empty: a list of each `share` of an exhaustive set, with its `seed`, that these
  /// weights were trained on.
  std::string seen{};
};

/// Throws RunError, leaving any earlier file, if a number is not finite or the disk refuses.
void save_checkpoint(const std::filesystem::path& path, const Checkpoint& checkpoint);

/// Throws InputError if the file is missing, damaged, or for another game than `spec`.
Checkpoint load_checkpoint(const std::filesystem::path& path, const GameSpec& spec);

/// Copies into each of `targets` the source tensor named `prefix` + its name. Throws InputError,
/// naming `origin`, if one is missing or of another shape.
void copy_tensors(const NamedTensors& sources, const std::string& prefix,
                  const NamedTensors& targets, const std::string& origin);

}  // namespace mctsnet
