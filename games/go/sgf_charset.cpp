#include "games/go/sgf_charset.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <iconv.h>

namespace mctsnet::sgf {
namespace {

constexpr std::size_t kLongestCharsetName = 40;

bool is_high(char byte) { return (byte & 0x80) != 0; }

struct Reading {
  std::string text;
  bool is_lossless = true;
};

struct ConverterCloser {
  void operator()(void* converter) const { iconv_close(static_cast<iconv_t>(converter)); }
};

/// Empty if this system does not know the set.
std::optional<Reading> read_as(std::string& bytes, const std::string& charset) {
  iconv_t converter = iconv_open("UTF-8", charset.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  const std::unique_ptr<void, ConverterCloser> closer(converter);

  Reading reading;
  std::array<char, 4096> block{};
  char* in = bytes.data();
  for (std::size_t left = bytes.size(); left > 0;) {
    char* out = block.data();
    std::size_t room = block.size();
    const bool is_stuck =
        iconv(converter, &in, &left, &out, &room) == static_cast<std::size_t>(-1) && errno != E2BIG;
    reading.text.append(block.data(), out);
    if (is_stuck && left > 0) {
      reading.text += "\uFFFD";
      reading.is_lossless = false;
      ++in;
      --left;
    }
  }
  return reading;
}

/// The set that the first CA names or, where files so labelled use a wider one, that.
std::optional<std::string> declared_charset(std::string_view bytes) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kSupersets{{
      {"SHIFT_JIS", "CP932"},  // Proper Shift JIS has a yen sign for the backslash.
      {"SHIFT-JIS", "CP932"},
      {"SJIS", "CP932"},
      {"GB2312", "GB18030"},
      {"GBK", "GB18030"},
      {"EUC-KR", "CP949"},
      {"KS_C_5601-1987", "CP949"},
  }};
  const std::size_t at = bytes.find("CA[");
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view value = bytes.substr(at + 3, kLongestCharsetName);
  std::string name(value.substr(0, value.find(']')));
  std::erase_if(name, [](char letter) { return letter == ' ' || letter == '/'; });
  if (name.empty()) return std::nullopt;  // To iconv that is the locale's set.
  for (char& letter : name) letter = std::toupper(static_cast<unsigned char>(letter));
  for (const auto& [label, superset] : kSupersets) {
    if (name == label) return std::string(superset);
  }
  return name;
}

/// The likeliest first.
std::vector<std::string> usual_charsets(std::string_view bytes) {
  // Accented letters stand alone, and only in Shift JIS are first bytes below 0xA0 common.
  const auto are_high = [](char first, char second) { return is_high(first) && is_high(second); };
  const auto is_below_a0 = [](char byte) { return (byte & 0xE0) == 0x80; };
  if (std::ranges::adjacent_find(bytes, are_high) == bytes.end()) {
    return {"CP1252", "CP932", "GB18030"};
  }
  if (std::ranges::any_of(bytes, is_below_a0)) return {"CP932", "GB18030", "CP1252"};
  return {"GB18030", "CP932", "CP1252"};
}

/// The values that are closed, less what strays outside them. A wrong reading either swallows a
/// ']', and with it the next value, or ends a value early and spills its text.
std::int64_t soundness(std::string_view text) {
  std::int64_t score = 0;
  bool in_value = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (!in_value) {
      in_value = letter == '[';
      if (letter == ']' || is_high(letter)) --score;
    } else if (letter == '\\') {
      ++at;
    } else if (letter == ']') {
      in_value = false;
      ++score;
    }
  }
  return score;
}

}  // namespace

std::string to_utf8(std::string bytes) {
  if (std::ranges::none_of(bytes, is_high)) return bytes;
  // Other sets hardly ever pass for UTF-8, while files saved anew as UTF-8 often keep their old CA.
  const std::optional<Reading> unicode = read_as(bytes, "UTF-8");
  if (unicode && unicode->is_lossless) return bytes;

  std::vector<std::string> charsets = usual_charsets(bytes);
  if (const auto declared = declared_charset(bytes)) charsets.insert(charsets.begin(), *declared);
  charsets.emplace_back("ISO-8859-1");  // SGF's default, which every iconv knows.

  std::string best;
  std::optional<std::int64_t> best_score;
  for (const std::string& charset : charsets) {
    std::optional<Reading> reading = read_as(bytes, charset);
    if (!reading) continue;
    if (const std::int64_t score = soundness(reading->text); !best_score || score > *best_score) {
      best = std::move(reading->text);
      best_score = score;
    }
  }
  return best;
}

}  // namespace mctsnet::sgf
