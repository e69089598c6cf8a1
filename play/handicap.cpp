#include "play/handicap.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "core/error.h"

namespace mctsnet::detail {
namespace {

int most_fixed_stones(int size) { return size < 7 ? 0 : size == 7 || size % 2 == 0 ? 4 : 9; }

/// The distance to the nearest stone, where the edge counts for somewhat less.
double room_at(int cell, const std::vector<Action>& stones, int size) {
  const int row = cell / size;
  const int column = cell % size;
  double room = 1.2 * (1 + std::min({row, column, size - 1 - row, size - 1 - column}));
  for (const Action stone : stones)
    room = std::min(room, std::hypot(row - (stone / size), column - (stone % size)));
  return room;
}

}  // namespace

std::vector<Action> fixed_handicap(int stones, int size) {
  if (stones < 2 || stones > most_fixed_stones(size)) throw InputError("invalid number of stones");
  const int near = size < 13 ? 2 : 3;
  const int far = size - 1 - near;
  const int middle = size / 2;
  const std::array<std::pair<int, int>, 8> places{{{far, near},
                                                   {near, far},
                                                   {near, near},
                                                   {far, far},
                                                   {middle, near},
                                                   {middle, far},
                                                   {far, middle},
                                                   {near, middle}}};
  const bool has_centre = stones >= 5 && stones % 2 == 1;
  std::vector<Action> cells;
  for (const auto& [row, column] : std::span(places).first(stones - (has_centre ? 1 : 0))) {
    cells.push_back((row * size) + column);
  }
  if (has_centre) cells.push_back((middle * size) + middle);
  return cells;
}

std::vector<Action> free_handicap(int stones, int size) {
  if (stones < 2 || stones >= size * size) throw InputError("invalid number of stones");
  const int fixed = std::min(stones, most_fixed_stones(size));
  std::vector<Action> cells = fixed > 0 ? fixed_handicap(fixed, size) : std::vector<Action>();
  while (std::ssize(cells) < stones) {
    std::vector<double> rooms(size * size);
    for (int cell = 0; cell < size * size; ++cell) rooms[cell] = room_at(cell, cells, size);
    cells.push_back(static_cast<Action>(std::ranges::max_element(rooms) - rooms.begin()));
  }
  return cells;
}

}  // namespace mctsnet::detail
