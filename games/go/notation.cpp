#include "games/go/notation.h"

#include <utility>

#include "core/encoding.h"
#include "core/files.h"
#include "core/interrupt.h"
#include "core/strings.h"
#include "games/go/sgf_record.h"

namespace mctsnet::go {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxGamesInAFile = 250'000;

bool is_sgf(const fs::path& file) {
  const std::string extension = detail::lower_case(file.extension().string());
  return extension == ".sgf" || extension == ".sgfs";
}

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

class GoNotation final : public Notation {
 public:
  explicit GoNotation(std::unique_ptr<const Referee> referee) : referee_(std::move(referee)) {}

  bool read(const fs::path& file, Records& records) const override {
    if (!is_sgf(file)) return false;
    std::string text;
    try {
      text = read_sgf_text(file);
    } catch (const InputError& error) {
      records.rejected.emplace_back(error.what());  // One damaged file must not stop a folder.
      return true;
    }
    read_games(text, file.string(), records);
    return true;
  }

  std::string setup_text(StateView state) const override {
    return diagram_text(referee_->diagram(state));
  }

  Line parse_setup(std::string_view text) const override {
    const Diagram diagram = parse_diagram(text, referee_->settings().size);
    return Line::from(referee_->set_up(diagram), diagram.stones());
  }

  std::string extension() const override { return ".sgf"; }

  std::string write(std::span<const Line> lines) const override {
    std::string text;
    for (const Line& line : lines) text += write_game(*referee_, line);
    return text;
  }

 private:
  void read_games(std::string_view text, const std::string& file, Records& records) const {
    sgf::Parser parser(text);
    int count = 0;
    while (const std::optional<sgf::GameTree> game = parser.next()) {
      stop_if_interrupted();
      if (++count > kMaxGamesInAFile) {
        throw InputError("{}:{}: more than the limit of {} games in a file", file, game->line,
                         kMaxGamesInAFile);
      }
      auto outcome = read_game(*referee_, *game);
      if (const auto* fault = std::get_if<sgf::Fault>(&outcome)) {
        records.rejected.push_back(fmt::format("{}:{}: {}", file, fault->line, fault->reason));
      } else {
        records.usable.push_back(std::get<PositionRecord>(std::move(outcome)));
        records.usable.back().source = fmt::format("{}:{}", file, game->line);
      }
    }
    if (count == 0) records.rejected.push_back(file + ":1: no game begins with '(;'");
  }

  std::unique_ptr<const Referee> referee_;
};

}  // namespace

std::unique_ptr<Notation> make_notation(std::unique_ptr<const Referee> referee) {
  return std::make_unique<GoNotation>(std::move(referee));
}

}  // namespace mctsnet::go
