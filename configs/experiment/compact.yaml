# @package _global_
# The compact search of docs/method.md, on positions from games.
defaults:
  - override /data: games
  - override /agent/embedding: projected
  - override /agent/backup: tree_gru
  - override /agent/simulation_policy: contextual
  - override /agent/readout: valuing
  - override /trainer/loss: move_values

experiment: compact

trainer:
  tower:
    successors: 0.3
  search:
    learning_rate:
      start: 1.0e-2
