// Vectors as the arrays of a data set's file.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include "core/error.h"
#include "core/safetensors.h"

namespace mctsnet::detail {

template <class T>
constexpr const char* kDtype = std::is_same_v<T, float> ? "F32"
                               : sizeof(T) == 8         ? "I64"
                               : sizeof(T) == 2         ? "I16"
                                                        : "U8";

template <class T>
StoredArray pack(const std::vector<T>& values, const std::vector<std::int64_t>& shape) {
  return {.dtype = kDtype<T>,
          .shape = shape,
          .bytes = {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)}};
}

template <class T>
std::vector<T> unpack(Safetensors& file, const std::string& name, std::size_t count) {
  const StoredArray array = std::move(file.arrays[name]);
  if (array.dtype != kDtype<T> || array.bytes.size() != count * sizeof(T)) {
    throw InputError("'{}' is missing, or not of the type and size that the others need", name);
  }
  std::vector<T> values(count);
  std::ranges::copy(array.bytes, reinterpret_cast<char*>(values.data()));
  return values;
}

template <class T>
std::vector<T> unpack_all(Safetensors& file, const std::string& name) {
  return unpack<T>(file, name, file.arrays[name].bytes.size() / sizeof(T));
}

}  // namespace mctsnet::detail
