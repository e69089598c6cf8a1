// Win, draw or loss for every position of one ply, which puts all earlier ones within easy reach.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "games/connect4/rules.h"

namespace mctsnet {

class ConnectFourBook {
 public:
  using Position = ConnectFour::Position;

  static constexpr int kMaxPly = 10;

  /// With no result known.
  ConnectFourBook(const ConnectFour& rules, int ply);

  /// Null unless the board is 7x6.
  static const ConnectFourBook* shipped(const ConnectFour& rules);

  int ply() const { return ply_; }
  /// One of each two mirror images that is not over, by ascending canonical key.
  std::span<const Position> positions() const { return positions_; }

  /// -1, 0 or 1 for the mover, if it is known.
  std::optional<int> outcome(Position position) const;
  void set_outcome(Position position, int outcome);

  /// A heading, and then `-`, `=`, `+` or `?` for each of the positions.
  std::string text() const;
  /// Throws InputError unless it is the text of a book of this board and ply.
  void read(std::string_view text, const std::string& source);

 private:
  std::string heading() const;
  std::size_t index_of(Position position) const;

  ConnectFour rules_;
  int ply_;
  std::vector<Position> positions_;
  std::string results_;
};

}  // namespace mctsnet
