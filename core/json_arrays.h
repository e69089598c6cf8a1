// The content of a safetensors file of floats as JSON, for people and for programs without a
// reader.
#pragma once

#include "core/safetensors.h"

namespace mctsnet {

/// An object with `format`, `format_version`, the metadata, and `tensors`: nested lists by name.
void write_json_arrays(const std::filesystem::path& path, FileFormat format,
                       const Safetensors& file);

/// Throws InputError on any fault, or if the file is over 256 MiB.
Safetensors read_json_arrays(const std::filesystem::path& path, FileFormat format);

}  // namespace mctsnet
