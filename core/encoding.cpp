#include "core/encoding.h"

#include <cstdint>

#include <iconv.h>

namespace mctsnet {

std::optional<std::string> to_utf8(std::string bytes, const std::string& charset) {
  iconv_t converter = iconv_open("UTF-8", charset.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string text(3 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t left = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &in, &left, &out, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return left == 0 ? std::optional(std::move(text)) : std::nullopt;
}

}  // namespace mctsnet
