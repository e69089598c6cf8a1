#include "core/safetensors.h"

#include <bit>
#include <cstring>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/files.h"
#include "core/random.h"

namespace mctsnet {
namespace {

static_assert(std::endian::native == std::endian::little, "safetensors is little-endian");

using Header = nlohmann::json;

constexpr std::size_t kLengthBytes = sizeof(std::uint64_t);
constexpr std::size_t kMaxFileBytes = std::size_t{16} << 30;
constexpr std::size_t kMaxHeaderBytes = std::size_t{16} << 20;
constexpr int kMaxHeaderDepth = 4;

std::size_t element_bytes(const std::string& dtype) {
  static const std::map<std::string, std::size_t> sizes{
      {"BOOL", 1}, {"U8", 1},  {"I8", 1},  {"I16", 2}, {"F16", 2},
      {"BF16", 2}, {"I32", 4}, {"F32", 4}, {"I64", 8}, {"F64", 8}};
  const auto size = sizes.find(dtype);
  if (size == sizes.end()) throw InputError("unknown element type '{}'", dtype);
  return size->second;
}

bool fits_its_shape(const StoredArray& array) {
  // In floating point, so that a damaged shape cannot overflow into the right size.
  auto bytes = static_cast<double>(element_bytes(array.dtype));
  for (const std::int64_t extent : array.shape) {
    if (extent < 0) return false;
    bytes *= static_cast<double>(extent);
  }
  return bytes == static_cast<double>(array.bytes.size());
}

/// Of the content, not the file, so that it survives another writer's order and padding.
std::string checksum(const Safetensors& content) {
  std::uint64_t sum = 0;
  const auto add = [&](std::string_view bytes) { sum = mix_bits(sum ^ hash_bytes(bytes)); };
  for (const auto& [key, value] : content.metadata) {
    if (key != "checksum") add(fmt::format("{}={}", key, value));
  }
  for (const auto& [name, array] : content.arrays) {
    add(fmt::format("{} {} {}", name, array.dtype, fmt::join(array.shape, ",")));
    add(array.bytes);
  }
  return fmt::format("{:016x}", sum);
}

Safetensors parse(std::string_view file) {
  std::uint64_t header_bytes = 0;
  if (file.size() > kLengthBytes) std::memcpy(&header_bytes, file.data(), kLengthBytes);
  if (header_bytes == 0 || header_bytes > kMaxHeaderBytes || file[kLengthBytes] != '{') {
    throw InputError("not a safetensors file");
  }
  if (header_bytes > file.size() - kLengthBytes) throw InputError("cut short, in its header");
  const std::string_view data = file.substr(kLengthBytes + header_bytes);
  const auto limit_depth = [](int depth, Header::parse_event_t, Header&) {
    if (depth > kMaxHeaderDepth) throw InputError("damaged: its header nests too deep");
    return true;
  };
  const Header header = Header::parse(file.substr(kLengthBytes, header_bytes), limit_depth);

  Safetensors content;
  std::size_t claimed_bytes = 0;
  for (const auto& [name, entry] : header.items()) {
    if (name == "__metadata__") {
      entry.get_to(content.metadata);
      continue;
    }
    const auto [begin, end] = entry.at("data_offsets").get<std::pair<std::size_t, std::size_t>>();
    if (begin > end || end > data.size()) throw InputError("cut short, in '{}'", name);
    claimed_bytes += end - begin;
    if (claimed_bytes > data.size()) throw InputError("damaged: '{}' overlaps another", name);
    StoredArray& array = content.arrays[name];
    entry.at("dtype").get_to(array.dtype);
    entry.at("shape").get_to(array.shape);
    array.bytes = data.substr(begin, end - begin);
    if (!fits_its_shape(array)) throw InputError("damaged: '{}' does not fit its shape", name);
  }
  if (claimed_bytes < data.size()) throw InputError("damaged: it has bytes that no array claims");
  return content;
}

void verify(Safetensors& content, FileFormat format) {
  if (content.metadata["format"] != format.name) throw InputError("not a {} file", format.name);
  const std::string& version = content.metadata["format_version"];
  bool is_known = false;
  for (int known = 1; known <= format.version; ++known) {
    is_known |= version == std::to_string(known);
  }
  if (!is_known) {
    throw InputError("format version '{}', but this release reads up to {}", version,
                     format.version);
  }
  if (content.metadata["checksum"] != checksum(content)) {
    throw InputError("damaged: its content does not match its checksum");
  }
}

}  // namespace

std::string safetensors_bytes(FileFormat format, const Safetensors& content) {
  Safetensors stamped = content;
  stamped.metadata["format"] = format.name;
  stamped.metadata["format_version"] = std::to_string(format.version);
  stamped.metadata["checksum"] = checksum(stamped);

  Header header{{"__metadata__", stamped.metadata}};
  std::size_t offset = 0;
  for (const auto& [name, array] : stamped.arrays) {
    check(fits_its_shape(array), "an array's bytes fit its shape");
    header[name] = {{"dtype", array.dtype},
                    {"shape", array.shape},
                    {"data_offsets", {offset, offset + array.bytes.size()}}};
    offset += array.bytes.size();
  }
  std::string text = header.dump();
  text.append((8 - (text.size() % 8)) % 8, ' ');  // Readers that map the file want it aligned.

  const std::uint64_t header_bytes = text.size();
  std::string file(kLengthBytes, '\0');
  std::memcpy(file.data(), &header_bytes, kLengthBytes);
  file.reserve(kLengthBytes + text.size() + offset);
  file += text;
  for (const auto& [name, array] : stamped.arrays) file += array.bytes;
  return file;
}

void write_safetensors(const std::filesystem::path& path, FileFormat format,
                       const Safetensors& content) {
  write_file(path, safetensors_bytes(format, content));
}

Safetensors read_safetensors(const std::filesystem::path& path, FileFormat format) {
  const std::string file = read_file(path, kMaxFileBytes);
  try {
    Safetensors content = parse(file);
    verify(content, format);
    return content;
  } catch (const InputError& error) {
    throw InputError("{}: {}", path.string(), error.what());
  } catch (const Header::exception&) {
    throw InputError("{}: damaged: its header is malformed", path.string());
  }
}

}  // namespace mctsnet
