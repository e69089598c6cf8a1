// Hex's files: SGF, and setups such as "X../.O./... b".
#include "games/notation.h"

#include <algorithm>

#include "core/strings.h"
#include "games/file_format.h"
#include "games/hex/sgf_record.h"
#include "games/rules.h"

namespace mctsnet {
namespace {

class HexNotation final : public Notation {
 public:
  explicit HexNotation(const Hex& rules) : rules_(rules) {}

  bool read(const std::filesystem::path& file, Records& records) const override {
    if (detail::format_of(file) != "SGF") return false;
    sgf::read_games(file, records,
                    [&](const sgf::GameTree& game) { return hex::read_game(rules_, game); });
    return true;
  }

  std::vector<std::string> formats() const override { return {"SGF"}; }

  std::string setup_text(StateView state) const override {
    const auto position = position_of<Hex::Position>(state);
    std::string text = rules_.picture(position).cells;
    for (int row = rules_.size() - 1; row > 0; --row) text.insert(row * rules_.size(), "/");
    return text + (position.mover == 0 ? " b" : " w");
  }

  Line parse_setup(std::string_view text) const override {
    std::vector<std::string> words = detail::split(detail::lower_case(text), ' ');
    std::erase(words, "");
    if (words.size() != 2 || (words[1] != "b" && words[1] != "w"))
      throw InputError("a setup is the rows with '/' between them, and the mover, 'b' or 'w'");
    const std::vector<std::string> rows = detail::split(words[0], '/');
    const auto is_row = [&](const std::string& row) {
      return std::ssize(row) == rules_.size() && row.find_first_not_of(".xo") == std::string::npos;
    };
    if (std::ssize(rows) != rules_.size() || !std::ranges::all_of(rows, is_row))
      throw InputError("the setup is not {0} rows of {0} of '.', 'X' and 'O'", rules_.size());
    std::string signs = detail::join(rows, "");
    std::ranges::replace(signs, 'x', 'X');
    return Line::from(state_of(rules_.set_up(signs, words[1] == "b" ? 0 : 1)),
                      rules_.cells() - std::ranges::count(signs, '.'));
  }

  std::string extension() const override { return ".sgf"; }

  std::string write(std::span<const Line> lines) const override {
    std::string text;
    for (const Line& line : lines) text += hex::write_game(rules_, line);
    return text;
  }

 private:
  Hex rules_;
};

}  // namespace

std::unique_ptr<Notation> Hex::notation() const { return std::make_unique<HexNotation>(*this); }

}  // namespace mctsnet
