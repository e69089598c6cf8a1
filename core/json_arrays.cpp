#include "core/json_arrays.h"

#include <cmath>
#include <cstring>
#include <limits>
#include <span>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/files.h"
#include "core/json.h"

namespace mctsnet {
namespace {

constexpr std::size_t kMaxBytes = std::size_t{256} << 20;

/// Takes its numbers off the front of `bytes`.
Json nested_lists(std::span<const std::int64_t> shape, std::string_view& bytes) {
  if (shape.empty()) {
    float number = 0;
    std::memcpy(&number, bytes.data(), sizeof number);
    bytes.remove_prefix(sizeof number);
    return number;
  }
  Json list = Json::array();
  for (std::int64_t index = 0; index < shape.front(); ++index) {
    list.push_back(nested_lists(shape.subspan(1), bytes));
  }
  return list;
}

/// False unless `lists` has that shape, and numbers that a float can hold.
bool append_numbers(const Json& lists, std::span<const std::int64_t> shape, std::string& bytes) {
  if (shape.empty()) {
    if (!lists.is_number() || std::abs(lists.get<double>()) > std::numeric_limits<float>::max()) {
      return false;
    }
    const auto number = lists.get<float>();
    bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
    return true;
  }
  return lists.is_array() && std::ssize(lists) == shape.front() &&
         std::ranges::all_of(lists, [&](const Json& inner) {
           return append_numbers(inner, shape.subspan(1), bytes);
         });
}

}  // namespace

void write_json_arrays(const std::filesystem::path& path, FileFormat format,
                       const Safetensors& file) {
  Json json{{"format", format.name}, {"format_version", format.version}};
  for (const auto& [key, text] : file.metadata) {
    json[key] = text.starts_with('{') ? Json::parse(text) : Json(text);
  }
  for (const auto& [name, array] : file.arrays) {
    check(array.dtype == "F32", "only floats are written as JSON");
    std::string_view bytes = array.bytes;
    json["tensors"][name] = nested_lists(array.shape, bytes);
  }
  write_file(path, json_text(json) + '\n');
}

Safetensors read_json_arrays(const std::filesystem::path& path, FileFormat format) {
  const std::string origin = path.string();
  Json json = parse_json(read_text_file(path, kMaxBytes), origin);
  if (!json.is_object() || json["format"] != std::string(format.name) ||
      !json["tensors"].is_object() || !json["format_version"].is_number()) {
    throw InputError("{}: not an {} in JSON, which has format, format_version and tensors", origin,
                     format.name);
  }
  if (json["format_version"] > format.version) {
    throw InputError("{}: format version {} is later than this program's, {}", origin,
                     json["format_version"].dump(), format.version);
  }
  Safetensors file;
  for (const auto& [key, value] : json.items()) {
    if (key == "tensors" || key.starts_with("format")) continue;
    file.metadata[key] = value.is_string() ? value.get<std::string>() : json_text(value);
  }
  for (const auto& [name, lists] : json["tensors"].items()) {
    StoredArray& array = file.arrays[name] = {.dtype = "F32"};
    for (const Json* first = &lists; first != nullptr && first->is_array();
         first = first->empty() ? nullptr : &first->front()) {
      array.shape.push_back(std::ssize(*first));
    }
    if (!append_numbers(lists, array.shape, array.bytes)) {
      throw InputError("{}: '{}' is not a rectangular array of 32-bit numbers", origin, name);
    }
  }
  return file;
}

}  // namespace mctsnet
