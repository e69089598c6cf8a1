#include "games/sgf_file.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/encoding.h"
#include "core/files.h"
#include "core/strings.h"

namespace mctsnet::sgf {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxGamesInAFile = 250'000;

/// The set that CA names, or the wider one that files so labelled use. Empty if it names none.
std::string declared_charset(std::string_view bytes) {
  const std::size_t at = bytes.find("CA[");
  if (at == std::string_view::npos) return "";
  const std::string_view value = bytes.substr(at + 3, 40);
  const std::string name =
      detail::lower_case(detail::trim(value.substr(0, value.find_first_of("]/"))));
  // Proper Shift JIS has a yen sign for the backslash.
  if (name == "shift_jis" || name == "shift-jis" || name == "sjis") return "CP932";
  if (name == "euc-kr" || name == "ks_c_5601-1987") return "CP949";
  return name == "gb2312" || name == "gbk" ? "GB18030" : name;
}

/// In Shift JIS, GBK and Big5 a letter can end in the byte of '\'. Read as Latin-1 it escapes the
/// ']' after it, and the next property is lost, which matters if that is one that we read.
bool may_swallow_property(std::string_view bytes) {
  for (std::size_t at = 1; (at = bytes.find("\\]", at)) != std::string_view::npos; ++at) {
    const std::string_view next = detail::trim(bytes.substr(at + 2, 40));
    const auto follows = [&](std::string_view start) { return next.starts_with(start); };
    if ((bytes[at - 1] & 0x80) != 0 &&
        std::ranges::any_of(
            std::array{";", "(", ")", "B[", "W[", "AB", "AW", "AE", "PL", "HA", "SZ", "RE"},
            follows)) {
      return true;
    }
  }
  return false;
}

/// As UTF-8. A file that is that already may still have the CA that it was first saved with.
std::string read_sgf_text(const fs::path& file) {
  std::string bytes = read_text_file(file, kMaxPositionFileBytes);
  if (to_utf8(bytes, "UTF-8")) return bytes;
  const std::string charset = declared_charset(bytes);
  if (charset.empty() && may_swallow_property(bytes))
    throw InputError("{}: ambiguous without its character set; name that in CA", file.string());
  std::optional<std::string> text = to_utf8(bytes, charset.empty() ? "ISO-8859-1" : charset);
  if (!text)
    throw InputError("{}: not text in the set that CA names; save it as UTF-8", file.string());
  return std::move(*text);
}

std::string read_title(const GameTree& game) {
  const auto text_of = [&](std::string_view name) {
    const Property* property = game.find(name);
    return property == nullptr ? std::string() : simple_text(property->value);
  };
  if (std::string name = text_of("GN"); !name.empty()) return name;
  const std::string black = text_of("PB");
  const std::string white = text_of("PW");
  return black.empty() || white.empty() ? std::string() : fmt::format("{} - {}", black, white);
}

}  // namespace

void read_games(const fs::path& file, Records& records,
                const std::function<PositionRecord(const GameTree&)>& read) {
  const std::string text = read_sgf_text(file);
  Parser parser(text);
  int count = 0;
  while (const std::optional<GameTree> game = parser.next()) {
    const std::string source = fmt::format("{}:{}", file.string(), game->line);
    if (++count > kMaxGamesInAFile)
      throw InputError("{}: more than the limit of {} games in a file", source, kMaxGamesInAFile);
    if (game->fault) {
      records.rejected.push_back(
          fmt::format("{}:{}: {}", file.string(), game->fault->line, game->fault->reason));
      continue;
    }
    records.add(source, [&] {
      PositionRecord record = read(*game);
      record.title = read_title(*game);
      return record;
    });
  }
  if (count == 0) throw InputError("{}:1: no game begins with '(;'", file.string());
}

std::string lower_text(const Property& property) {
  return detail::lower_case(simple_text(property.value));
}

std::string cited(const Property& property) {
  return fmt::format("{}[{:.24}]", property.name, simple_text(property.value));
}

int colour_in(const Property& player) {
  const std::string text = lower_text(player);
  if (text == "b" || text == "1") return 0;
  if (text == "w" || text == "2") return 1;
  throw RecordError(player.line, "{} names neither colour", cited(player));
}

void check_size(const GameTree& game, int size, int usual) {
  const Property* given = game.find("SZ");
  if (given == nullptr) {
    if (size == usual) return;
    throw RecordError(game.line, "with no SZ the board size is {}, but game.size is {}", usual,
                      size);
  }
  const std::string text = lower_text(*given);
  if (text != std::to_string(size) && text != fmt::format("{0}:{0}", size))
    throw RecordError(given->line, "the board size is {:.24}, but game.size is {}", text, size);
}

std::optional<PlayerValues> read_result(const GameTree& game) {
  const Property* result = game.find("RE");
  if (result == nullptr) return std::nullopt;
  std::string text = lower_text(*result);
  std::erase(text, ' ');
  if (text == "0" || text == "draw" || text == "jigo") return PlayerValues{};
  const auto has = [&](std::string_view word) { return text.find(word) != std::string::npos; };
  // Japanese, Chinese and Korean records say it in words: "black", "white" and "wins".
  const bool names_winner = has("勝") || has("胜") || has("승");
  const bool black = text.starts_with("b+") || text.starts_with("blackwins") || text == "b" ||
                     (names_winner && (has("黒") || has("黑") || has("흑")));
  const bool white = text.starts_with("w+") || text.starts_with("whitewins") || text == "w" ||
                     (names_winner && (has("白") || has("백")));
  if (black == white) return std::nullopt;
  return zero_sum(black ? 0 : 1, 1);
}

}  // namespace mctsnet::sgf
