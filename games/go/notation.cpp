#include "games/go/notation.h"

#include <utility>

#include "core/files.h"
#include "core/interrupt.h"
#include "core/strings.h"
#include "games/go/sgf_charset.h"
#include "games/go/sgf_record.h"

namespace mctsnet::go {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxGamesInAFile = 250'000;

bool is_sgf(const fs::path& file) {
  const std::string extension = detail::lower_case(file.extension().string());
  return extension == ".sgf" || extension == ".sgfs";
}

class GoNotation final : public Notation {
 public:
  explicit GoNotation(std::unique_ptr<const Referee> referee) : referee_(std::move(referee)) {}

  bool read(const fs::path& file, Records& records) const override {
    if (!is_sgf(file)) return false;
    std::string bytes;
    try {
      bytes = read_text_file(file, kMaxPositionFileBytes);
    } catch (const InputError& error) {
      records.rejected.emplace_back(error.what());  // One damaged file must not stop a folder.
      return true;
    }
    read_games(sgf::to_utf8(std::move(bytes)), file.string(), records);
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
