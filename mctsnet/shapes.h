#pragma once

namespace mctsnet {

/// A memory vector may be read as planes over the board; otherwise it is one plane.
struct MemoryShape {
  int planes = 1;
  int cells = 0;
  /// Whether it ends in a tally: for each player, the mean and the latest of the values backed up.
  bool has_tally = false;

  int size() const { return planes * cells; }
};

/// The sizes that the networks after the embedding are built for.
struct Shapes {
  int actions = 0;
  int players = 0;
  int value_size = 0;
  MemoryShape memory;
  /// The game's.
  float discount = 1;
  float max_return = 1;

  /// Where in a memory the tally's means begin, and its latest values.
  int tally_means_offset() const { return memory.size() - (2 * players); }
  int tally_latest_offset() const { return memory.size() - players; }

  /// A transition holds the rewards, how many seats the mover moved on (one-hot), whether the game
  /// ended, and the action (one-hot).
  int transition_seats_offset() const { return players; }
  int transition_end_offset() const { return 2 * players; }

  /// T and S of Edges.
  int transition_size() const { return transition_end_offset() + 1 + actions; }
  static constexpr int statistics_size() { return 6; }
};

/// A gate with this bias begins by keeping about nine tenths of the parent, so that an untrained
/// search does not wash out what the tower knew.
inline constexpr float kKeepBias = 2;

/// Of the soft maximum over siblings, whose features lie in (-1, 1).
inline constexpr float kPoolingSharpness = 8;

}  // namespace mctsnet
