defaults:
  - common
  - game: connect4
  - agent: auto
  - _self_

seat: first  # first, second, third or fourth: yours. all plays every seat, and none watches the agent.
moves: null  # Text or null. The moves to begin after, such as 4453.
positions: null  # Path or null. A saved game, or a file of positions or levels, to begin from.
number: 1  # Integer, 1 or more. Which of `positions`, counting any that are skipped.
resign_below: null  # Number, 0 to 1, or null. The agent resigns at a win estimate below this.
svg: null  # Path or null. A picture of the board, written anew after each move.
pause: 0.5  # Number, 0 to 3600. Seconds for each move of a game that is watched at a terminal.
