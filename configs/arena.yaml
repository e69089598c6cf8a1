defaults:
  - common
  - game: connect4
  - agent@a: mctsnet
  - agent@b: puct
  - _self_

positions: null  # Path or null. Openings or levels to play, in place of `games` from random ones.
games: null  # Integer, a multiple of the players, up to 1e7, or null for 100 from each seat.
opening_plies: null  # Integer, 0 to the game's length, or null for the game's own.
batch: 50  # Integer, 1 to 65536. Games whose network calls go together.
