// A model's file as bytes and text, before any network is built from it. It is safetensors or, if
// its name ends in .json, JSON. See docs/formats.md.
#pragma once

#include "core/safetensors.h"

namespace mctsnet {

/// In the metadata: the constants that were tuned for the model, as JSON.
inline constexpr const char* kTunedKey = "tuned";

/// In the metadata: the shares of its whole game that the model was trained on, as JSON.
inline constexpr const char* kSeenKey = "seen";

/// An InputLog is told of the model without its constants, which not every reader uses.
Safetensors read_model_file(const std::filesystem::path& path);
void write_model_file(const std::filesystem::path& path, const Safetensors& content);

/// A digest that storing constants in the model does not change.
std::uint64_t model_identity(const std::filesystem::path& path);

/// A digest of its tower alone.
std::uint64_t tower_identity(const std::filesystem::path& path);

}  // namespace mctsnet
