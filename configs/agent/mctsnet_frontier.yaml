# For puzzles: it begins as best-first search, and learns from what the other branches have found.
defaults:
  - mctsnet
  - override simulation_policy: frontier
  - override readout: children
  - _self_

embedding:
  size: 31  # Integer, 1 to 4096. With the value, the memory has one more.
  with_tally: false  # Boolean. Also keep the mean of the values below the node.
