// A grid as text: a sign a cell, and in a setup '/' between rows.
#include "games/notation.h"

#include <algorithm>
#include <cctype>

#include "games/gridworld/rules.h"
#include "games/rules.h"

namespace mctsnet {
namespace {

/// What may stand on a cell, as bits.
enum Thing : unsigned { kWall = 1, kPlayer = 2, kKey = 4, kDoor = 8, kGoal = 16 };

struct Sign {
  char letter;
  unsigned things;
};

constexpr std::array<Sign, 10> kSigns{{{'.', 0},
                                       {'#', kWall},
                                       {'@', kPlayer},
                                       {'K', kKey},
                                       {'D', kDoor},
                                       {'G', kGoal},
                                       {'&', kPlayer | kKey},
                                       {'+', kPlayer | kKey | kDoor},
                                       {'*', kPlayer | kKey | kGoal},
                                       {'!', kPlayer | kGoal}}};

unsigned things_on(const GridWorld::Position& position, int cell) {
  const auto if_on = [cell](int place, unsigned thing) { return place == cell ? thing : 0U; };
  if (position.is_wall(cell)) return kWall;
  return if_on(position.player, kPlayer) | if_on(position.key, kKey) | if_on(position.door, kDoor) |
         if_on(position.goal, kGoal);
}

/// What stands on each cell of a setup.
std::vector<unsigned> parse_cells(std::string_view text, int size) {
  std::vector<unsigned> cells;
  for (int row = 1; !text.empty(); ++row) {
    if (row > size) throw InputError("the setup has more rows than game.size={}", size);
    const std::string_view letters = text.substr(0, text.find('/'));
    text.remove_prefix(std::min(letters.size() + 1, text.size()));
    int width = 0;
    for (const unsigned char letter : letters) {
      if (letter == ' ') continue;
      const auto sign = std::ranges::find(kSigns, std::toupper(letter), &Sign::letter);
      if (sign == kSigns.end()) {
        throw InputError("cell {} in row {} of the setup is none of . # @ K D G & + * !", width + 1,
                         row);
      }
      if (++width <= size) cells.push_back(sign->things);
    }
    if (width != size) {
      throw InputError("row {} of the setup has {} cells, but game.size={}", row, width, size);
    }
  }
  if (std::ssize(cells) != size * size) {
    throw InputError("the setup has {} rows, but game.size={}", cells.size() / size, size);
  }
  return cells;
}

std::uint8_t only_cell_with(const std::vector<unsigned>& cells, Thing thing,
                            std::string_view name) {
  const auto has_it = [thing](unsigned things) { return (things & thing) != 0; };
  if (const auto count = std::ranges::count_if(cells, has_it); count != 1) {
    throw InputError("the setup needs one {}, but has {}", name, count);
  }
  return std::ranges::find_if(cells, has_it) - cells.begin();
}

class GridWorldNotation final : public Notation {
 public:
  explicit GridWorldNotation(const GridWorld& rules) : rules_(rules) {}

  bool read(const std::filesystem::path& /*file*/, Records& /*records*/) const override {
    return false;
  }

  std::string setup_text(StateView state) const override {
    std::string text = rules_.draw(position_of<GridWorld::Position>(state));
    text.pop_back();
    std::ranges::replace(text, '\n', '/');
    return text;
  }

  Line parse_setup(std::string_view text) const override {
    const std::vector<unsigned> cells = parse_cells(text, rules_.size());
    GridWorld::Position position{.player = only_cell_with(cells, kPlayer, "player"),
                                 .key = only_cell_with(cells, kKey, "key"),
                                 .door = only_cell_with(cells, kDoor, "door"),
                                 .goal = only_cell_with(cells, kGoal, "goal")};
    for (int cell = 0; cell < rules_.cells(); ++cell) {
      if (cells[cell] == kWall) position.add_wall(cell);
    }
    return Line::from(state_of(position));
  }

 private:
  GridWorld rules_;
};

}  // namespace

std::string GridWorld::draw(const Position& position) const {
  std::string text;
  for (int cell = 0; cell < cells(); ++cell) {
    const auto sign = std::ranges::find(kSigns, things_on(position, cell), &Sign::things);
    check(sign != kSigns.end(), "only the player and the key share a cell with anything");
    text += sign->letter;
    if (cell % size_ == size_ - 1) text += '\n';
  }
  return text;
}

std::unique_ptr<Notation> GridWorld::notation() const {
  return std::make_unique<GridWorldNotation>(*this);
}

}  // namespace mctsnet
