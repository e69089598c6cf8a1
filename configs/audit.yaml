defaults:
  - common
  - game: connect4
  - agent: mctsnet
  - agent@opponent: uct
  - _self_

fresh_seeds: 3  # Integer, 1 to 100. A match against `opponent` for each.
claimed_score: null  # Number, 0 to 1, or null for that of a match with `seed`. The score to hold.
planted_seat_bias: 0.0  # Number, 0 to 1. A fault to catch: the share of openings scored for seat 0.
games: null  # Even integer, up to 1e7, or null for 100 from each seat. For each match.
opening_plies: null  # Integer, 0 to the game's length, or null for the game's own.
batch: 50  # Integer, 1 to 65536. Games whose network calls go together.
