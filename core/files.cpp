#include "core/files.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <memory>
#include <system_error>

#include <unistd.h>

#include "core/encoding.h"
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
  std::string decoded = read_file(path, max_bytes);
  if (decoded.starts_with("\xFF\xFE") || decoded.starts_with("\xFE\xFF")) {
    std::optional<std::string> unicode = to_utf8(std::move(decoded), "UTF-16");
    if (!unicode) throw InputError("{}: begins as UTF-16, but is damaged", path.string());
    decoded = std::move(*unicode);
  }
  if (decoded.starts_with("\xEF\xBB\xBF")) decoded.erase(0, 3);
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
