defaults:
  - common
  - game: connect4
  - agent: puct
  - data: games
  - _self_

by: accuracy  # accuracy, or score: in games against the agent as it is set, or on a puzzle's levels.
search: null  # grid for every combination, key_by_key for each key's values in turn, or null: the second only by score, in a puzzle or with calls.
store: false  # Boolean. Keep the best in the model's file, as this agent's defaults on it.
positions: null  # Path or null. With by=score, openings or levels to play; `games` then takes the first few.
games: null  # Integer, a multiple of the players, up to 1e7, or null for 100 from each seat.
opening_plies: null  # Integer, 0 to the game's length, or null for the game's own.
batch: 100  # Integer, 1 to 65536. Positions or games whose network calls go together.
