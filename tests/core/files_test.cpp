#include "core/files.h"

#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include "tests/support/catch.h"
#include "tests/support/failure.h"
#include "tests/support/scratch_folder.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

constexpr std::size_t kRoomy = std::size_t{1} << 20;

std::string as_text(const std::string& bytes) {
  const ScratchFolder folder;
  return read_text_file(folder.write("text", bytes), kRoomy);
}

std::string utf16(const std::u16string& text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : u'\uFEFF' + text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

std::ptrdiff_t entries_in(const fs::path& folder) {
  return std::distance(fs::directory_iterator(folder), fs::directory_iterator());
}

TEST_CASE("a file is read back byte for byte") {
  const ScratchFolder folder;
  std::string bytes(GENERATE(0, 1, 200'000), '\0');
  for (std::size_t at = 0; at < bytes.size(); ++at) bytes[at] = static_cast<char>(at % 251);
  write_file(folder / "new/folders/file", bytes);
  CHECK(read_file(folder / "new/folders/file", bytes.size()) == bytes);
  CHECK(entries_in(folder / "new/folders") == 1);
}

TEST_CASE("a reader of the old file is not disturbed by a write") {
  const ScratchFolder folder;
  std::ifstream reader(folder.write("file", "old"));
  write_file(folder / "file", "new");
  std::string seen;
  reader >> seen;
  CHECK(seen == "old");
  CHECK(read_file(folder / "file", kRoomy) == "new");
}

TEST_CASE("a write that fails says why and leaves nothing behind") {
  const ScratchFolder folder;
  folder.write("taken/file", "kept");
  CHECK_THAT(failure_of<RunError>([&] { write_file(folder / "taken", "x"); }),
             contains("taken: cannot write"));
  CHECK_THAT(failure_of<RunError>([&] { write_file(folder / "taken/file/below", "x"); }),
             contains("below: cannot write"));
  CHECK_THAT(failure_of<RunError>([&] { append_to_file(folder / "taken", "x"); }),
             contains("taken: cannot write"));
  CHECK(entries_in(folder.path()) == 1);
  CHECK(read_file(folder / "taken/file", kRoomy) == "kept");
}

TEST_CASE("appending makes a file and then adds to it") {
  const ScratchFolder folder;
  append_to_file(folder / "log", "one\n");
  append_to_file(folder / "log", "two\n");
  CHECK(read_file(folder / "log", kRoomy) == "one\ntwo\n");
}

TEST_CASE("a file that cannot be read is named") {
  const ScratchFolder folder;
  CHECK_THAT(failure_of([&] { read_file(folder / "missing", kRoomy); }),
             contains("missing: cannot read: No such file"));
  CHECK_THAT(failure_of([&] { read_file(folder.path(), kRoomy); }), contains("cannot read"));
  CHECK_THAT(failure_of([&] { read_file(folder.write("long", "12345"), 4); }),
             contains("long: longer than the limit of 4 bytes"));
  CHECK_THAT(failure_of([] { as_text("PK\3\4\0\0"s); }), contains("text: not a text file"));
}

TEST_CASE("text comes out as UTF-8 with plain line ends") {
  CHECK(as_text("a\r\nb\rc\n\r\n\nd") == "a\nb\nc\n\n\nd");
  CHECK(as_text("\uFEFFa\n") == "a\n");

  const bool big_endian = GENERATE(false, true);
  CHECK(as_text(utf16(u"a\u00E9\u20AC\U0001F600\r\n", big_endian)) == "a\u00E9\u20AC\U0001F600\n");
  CHECK_THAT(failure_of([&] { as_text(utf16({u'a', 0xD83D, u'\n', 0xDE00}, big_endian)); }),
             contains("begins as UTF-16, but is damaged"));
}

}  // namespace
}  // namespace mctsnet
