#include "core/files.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <memory>
#include <system_error>

#include <unistd.h>

#include "core/error.h"
#include "core/fingerprint.h"
#include "core/ranks.h"
#include "core/strings.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

std::string last_error() { return std::generic_category().message(errno); }

void append_utf8(std::string& text, char32_t code) {
  constexpr std::array<unsigned, 4> kLeadBits{0x00, 0xC0, 0xE0, 0xF0};
  const int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  text += static_cast<char>(kLeadBits[trailing] | (code >> (6 * trailing)));
  for (int byte = trailing - 1; byte >= 0; --byte) {
    text += static_cast<char>(0x80 | ((code >> (6 * byte)) & 0x3F));
  }
}

std::string utf16_to_utf8(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) -> char32_t {
    const auto first = static_cast<unsigned char>(bytes[at]);
    const auto second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? (first << 8) | second : (second << 8) | first;
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if ((code & 0xFC00) == 0xD800 && at + 3 < bytes.size() && (unit(at + 2) & 0xFC00) == 0xDC00) {
      at += 2;
      code = 0x10000 + ((code & 0x3FF) << 10) + (unit(at) & 0x3FF);
    } else if ((code & 0xF800) == 0xD800) {
      code = 0xFFFD;  // Half of a surrogate pair is no letter.
    }
    append_utf8(text, code);
  }
  return text;
}

std::string decode(std::string bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) return bytes.substr(3);
  if (bytes.starts_with("\xFF\xFE")) return utf16_to_utf8(bytes.substr(2), false);
  if (bytes.starts_with("\xFE\xFF")) return utf16_to_utf8(bytes.substr(2), true);
  return bytes;
}

bool write_through(const fs::path& path, const char* mode, std::string_view content) {
  const File file(std::fopen(path.c_str(), mode));
  return file &&
         (content.empty() || std::fwrite(content.data(), content.size(), 1, file.get()) == 1) &&
         std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0;
}

void replace_file(const fs::path& path, std::string_view content) {
  static std::atomic<unsigned> writes = 0;
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) throw RunError("{}: cannot write: {}", path.string(), error.message());

  const fs::path partial = fmt::format("{}.{}-{}.partial", path.string(), getpid(), writes++);
  if (!write_through(partial, "wb", content) || std::rename(partial.c_str(), path.c_str()) != 0) {
    const std::string cause = last_error();
    fs::remove(partial, error);
    throw RunError("{}: cannot write: {}", path.string(), cause);
  }
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  const auto too_long = [&] {
    return InputError("{}: longer than the limit of {} bytes", path.string(), max_bytes);
  };
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) throw InputError("{}: cannot read: {}", path.string(), last_error());
  std::error_code no_size;  // A pipe has none, and is measured as it is read.
  if (const auto size = fs::file_size(path, no_size); !no_size && size > max_bytes) {
    throw too_long();
  }

  std::string content;
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    content.append(block.data(), count);
    if (content.size() > max_bytes) throw too_long();
  }
  if (std::ferror(file.get())) throw InputError("{}: cannot read: {}", path.string(), last_error());
  InputLog::note(path, content);
  return content;
}

std::string read_text_file(const fs::path& path, std::size_t max_bytes) {
  const std::string decoded = decode(read_file(path, max_bytes));
  if (decoded.find('\0') != std::string::npos) {
    throw InputError("{}: not a text file", path.string());
  }
  std::string text;
  text.reserve(decoded.size());
  char previous = '\0';
  for (const char letter : decoded) {
    if (letter != '\n' || previous != '\r') text += letter == '\r' ? '\n' : letter;
    previous = letter;
  }
  return text;
}

void write_file(const fs::path& path, std::string_view content) {
  on_first_rank([&] { replace_file(path, content); });
}

void append_to_file(const fs::path& path, std::string_view content) {
  on_first_rank([&] {
    if (!write_through(path, "ab", content)) {
      throw RunError("{}: cannot write: {}", path.string(), last_error());
    }
  });
}

void remove_partial_files(const fs::path& folder, const std::string& name) {
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    if (entry.path().extension() == ".partial" && entry.is_regular_file() &&
        entry.path().filename().string().starts_with(name)) {
      fs::remove(entry.path());
    }
  }
}

void refuse_other_file(const fs::path& path, std::string_view mark, std::string_view kind) {
  std::error_code unreadable;  // Writing it will say why.
  if (!fs::exists(fs::symlink_status(path, unreadable))) return;
  if (fs::is_regular_file(path, unreadable)) {
    std::string head(1024, '\0');
    std::ifstream file(path, std::ios::binary);
    file.read(head.data(), std::ssize(head));
    // An empty file is what mktemp makes.
    if (fs::is_empty(path, unreadable) || detail::has_text(head, mark)) return;
  }
  throw InputError("{}: exists, and is not {}; name another file", path.string(), kind);
}

}  // namespace mctsnet
