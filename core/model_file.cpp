#include "core/model_file.h"

#include <limits>

#include <nlohmann/json.hpp>

#include "core/files.h"
#include "core/fingerprint.h"
#include "core/json.h"
#include "core/json_arrays.h"
#include "core/random.h"

namespace mctsnet {
namespace {

constexpr FileFormat kModelFormat{.name = "mctsnet checkpoint", .version = 1};

bool is_json(const std::filesystem::path& path) {
  return path.extension() == ".json" || path.extension() == ".JSON";
}

/// The file as it was before any constants were stored.
std::string untuned_bytes(Safetensors content) {
  content.metadata.erase(kTunedKey);
  return safetensors_bytes(kModelFormat, content);
}

}  // namespace

Safetensors read_model_file(const std::filesystem::path& path) {
  Safetensors content = (is_json(path) ? read_json_arrays : read_safetensors)(path, kModelFormat);
  if (InputLog::is_open()) InputLog::note(path, untuned_bytes(content));
  return content;
}

void write_model_file(const std::filesystem::path& path, const Safetensors& content) {
  (is_json(path) ? write_json_arrays : write_safetensors)(path, kModelFormat, content);
}

std::uint64_t model_identity(const std::filesystem::path& path) {
  const InputLog unheard;
  const Safetensors content = read_model_file(path);
  return hash_bytes(content.metadata.contains(kTunedKey)
                        ? untuned_bytes(content)
                        : read_file(path, std::numeric_limits<std::size_t>::max()));
}

std::uint64_t tower_identity(const std::filesystem::path& path) {
  Safetensors content = read_model_file(path);
  const Json architecture = parse_json(content.metadata["architecture"], path.string());
  content.metadata = {{"network", json_text(architecture.at("network"))}};
  std::erase_if(content.arrays,
                [](const auto& array) { return !array.first.starts_with("tower."); });
  return hash_bytes(safetensors_bytes(kModelFormat, content));
}

}  // namespace mctsnet
