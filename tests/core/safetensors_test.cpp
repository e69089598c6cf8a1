#include "core/safetensors.h"

#include <cstdint>
#include <cstring>
#include <fstream>
#include <string>

#include <nlohmann/json.hpp>

#include "core/json.h"
#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/scratch_folder.h"

namespace mctsnet {
namespace {

constexpr FileFormat kFormat{.name = "sample", .version = 2};

Safetensors sample() {
  return {.metadata = {{"game", "connect4 7x6 v1"}, {"note", "\"caf\u00E9\"\n"}},
          .arrays = {{"empty", {"F64", {0, 3}, ""}},
                     {"scalar", {"I32", {}, std::string("\7\0\0\0", 4)}},
                     {"weight", {"U8", {2, 3}, "abcdef"}}}};
}

std::string file_of(const Safetensors& content, FileFormat format = kFormat) {
  const ScratchFolder folder;
  write_safetensors(folder / "file", format, content);
  return read_file(folder / "file", std::size_t{1} << 20);
}

Safetensors read_back(const std::string& file) {
  const ScratchFolder folder;
  const std::filesystem::path path = folder / "model.safetensors";
  std::ofstream(path, std::ios::binary) << file;  // write_file would wait for the disk each time.
  return read_safetensors(path, kFormat);
}

std::string refusal(const std::string& file) {
  return failure_of([&] { read_back(file); });
}

/// A file taken apart as the format's description has it.
struct Parts {
  explicit Parts(const std::string& file) {
    std::memcpy(&header_bytes, file.data(), 8);
    header = Json::parse(file.substr(8, header_bytes));
    data = file.substr(8 + header_bytes);
  }

  std::string joined() const {
    const std::string text = header.dump(2);
    const std::uint64_t length = text.size();
    return std::string(reinterpret_cast<const char*>(&length), 8) + text + data;
  }

  std::uint64_t header_bytes = 0;
  Json header;
  std::string data;
};

/// The refusal of the sample once the header has `json` at `pointer`.
std::string refusal_with(const char* pointer, const char* json) {
  Parts parts(file_of(sample()));
  parts.header[Json::json_pointer(pointer)] = Json::parse(json);
  return refusal(parts.joined());
}

TEST_CASE("safetensors are read back as they were written") {
  const Safetensors written = sample();
  const Safetensors read = read_back(file_of(written));
  for (const auto& [key, value] : written.metadata) CHECK(read.metadata.at(key) == value);
  REQUIRE(read.arrays.size() == written.arrays.size());
  for (const auto& [name, array] : written.arrays) {
    CHECK(read.arrays.at(name).dtype == array.dtype);
    CHECK(read.arrays.at(name).shape == array.shape);
    CHECK(read.arrays.at(name).bytes == array.bytes);
  }
  CHECK(file_of(read) == file_of(written));
  CHECK(read_back(file_of({})).arrays.empty());
}

TEST_CASE("a safetensors file has the layout that other readers expect") {
  const Parts parts(file_of(sample()));
  CHECK(parts.header_bytes % 8 == 0);
  CHECK(parts.header.at("weight").dump() ==
        R"({"data_offsets":[4,10],"dtype":"U8","shape":[2,3]})");
  CHECK(parts.header.at("scalar").at("shape").dump() == "[]");
  CHECK(parts.header.at("__metadata__").at("format_version").dump() == R"("2")");
  CHECK(parts.data == std::string("\7\0\0\0abcdef", 10));
}

TEST_CASE("a safetensors file survives another writer's order and padding") {
  Parts parts(file_of(sample()));
  parts.data = parts.data.substr(4) + parts.data.substr(0, 4);
  parts.header["weight"]["data_offsets"] = {0, 6};
  parts.header["scalar"]["data_offsets"] = {6, 10};
  CHECK(read_back(parts.joined()).arrays.at("weight").bytes == "abcdef");
}

TEST_CASE("a safetensors file of another format or a later version is refused") {
  CHECK(read_back(file_of(sample(), {"sample", 1})).metadata.at("format_version") == "1");
  CHECK_THAT(refusal(file_of(sample(), {"sample", 3})),
             contains("format version '3', but this release reads up to 2"));
  CHECK_THAT(refusal(file_of(sample(), {"other", 1})), contains("not a sample file"));
  CHECK_THAT(refusal_with("/__metadata__", "{}"), contains("not a sample file"));
  CHECK_THAT(refusal("Some notes about a model."), contains("not a safetensors file"));

  const ScratchFolder folder;
  CHECK_THAT(failure_of([&] { read_safetensors(folder / "missing", kFormat); }),
             contains("missing: cannot read"));
}

TEST_CASE("a safetensors file that is cut short or changed anywhere is refused") {
  const std::string file = file_of(sample());
  for (std::size_t at = 0; at < file.size(); ++at) {
    CAPTURE(at);
    REQUIRE_THAT(refusal(file.substr(0, at)),
                 contains(at <= 8 ? "not a safetensors file" : "model.safetensors: cut short"));
    std::string changed = file;
    changed[at] ^= 1;
    REQUIRE_THAT(refusal(changed), contains("model.safetensors: "));
  }
  CHECK_THAT(refusal(file + "more"), contains("bytes that no array claims"));
}

TEST_CASE("each kind of damage to a safetensors header is named") {
  CHECK_THAT(refusal_with("/weight/dtype", R"("Q4")"), contains("unknown element type 'Q4'"));
  for (const char* shape :
       {"[2, 2]", "[-2, -3]", "[9223372036854775807, 9223372036854775807, 6]"}) {
    CHECK_THAT(refusal_with("/weight/shape", shape), contains("'weight' does not fit its shape"));
  }
  for (const char* offsets : {"[4, 11]", "[10, 4]", "[-1, 10]"}) {
    CHECK_THAT(refusal_with("/weight/data_offsets", offsets), contains("cut short, in 'weight'"));
  }
  CHECK_THAT(refusal_with("/weight/data_offsets", "[0, 10]"), contains("overlaps another"));
  CHECK_THAT(refusal_with("/weight/shape", "[[[[[6]]]]]"), contains("nests too deep"));
  CHECK_THAT(refusal_with("/weight", "7"), contains("malformed"));
  CHECK_THAT(refusal_with("/weight/data_offsets", "[4]"), contains("malformed"));
  CHECK_THAT(refusal_with("/__metadata__/game", "7"), contains("malformed"));
  CHECK_THAT(refusal_with("/weight/shape", "[3, 2]"), contains("checksum"));
  CHECK_THAT(refusal_with("/__metadata__/game", R"("go")"), contains("checksum"));
}

TEST_CASE("an array that does not fit its shape is not written") {
  CHECK_THROWS_WITH(file_of({.arrays = {{"weight", {"F32", {2}, "abcd"}}}}),
                    contains("fit its shape"));
}

}  // namespace
}  // namespace mctsnet
