// The safetensors container, which holds checkpoints and data sets: an 8-byte length, a JSON
// header of names, types, shapes and offsets, then the little-endian bytes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace mctsnet {

struct StoredArray {
  /// As the format spells it: "F32", "I32", "U8" and so on.
  std::string dtype;
  std::vector<std::int64_t> shape;
  std::string bytes;
};

struct Safetensors {
  std::map<std::string, std::string> metadata;
  std::map<std::string, StoredArray> arrays;
};

/// What a file holds, and the newest layout of it that this release knows.
struct FileFormat {
  std::string_view name;
  int version = 1;
};

/// The file, with `format`, `format_version` and `checksum` added to the metadata.
std::string safetensors_bytes(FileFormat format, const Safetensors& content);

/// Writes those bytes by rename.
void write_safetensors(const std::filesystem::path& path, FileFormat format,
                       const Safetensors& content);

/// Throws InputError if the file is missing, damaged, of another format or of a later version.
Safetensors read_safetensors(const std::filesystem::path& path, FileFormat format);

}  // namespace mctsnet
