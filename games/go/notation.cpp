#include "games/go/notation.h"

#include <utility>

#include "games/file_format.h"
#include "games/go/sgf_record.h"

namespace mctsnet::go {
namespace {

class GoNotation final : public Notation {
 public:
  explicit GoNotation(std::unique_ptr<const Referee> referee) : referee_(std::move(referee)) {}

  bool read(const std::filesystem::path& file, Records& records) const override {
    if (detail::format_of(file) != "SGF") return false;
    sgf::read_games(file, records, std::bind_front(read_game, std::cref(*referee_)));
    return true;
  }

  std::vector<std::string> formats() const override { return {"SGF"}; }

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
  std::unique_ptr<const Referee> referee_;
};

}  // namespace

std::unique_ptr<Notation> make_notation(std::unique_ptr<const Referee> referee) {
  return std::make_unique<GoNotation>(std::move(referee));
}

}  // namespace mctsnet::go
