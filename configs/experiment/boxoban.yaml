# @package _global_
# Goes on from the tower of +experiment=sokoban, with hints, and on the positions that a search opens.
defaults:
  - sokoban
  - override /agent: best_first

experiment: boxoban

network:
  hints: true
agent:
  calls: 300
data:
  validation: 1_000
trainer:
  steps: 15_000
  checkpoint_every: 3_000
  loss:
    value_weight: 25.0  # Far from the goal a live position is worth little more than a dead one.
  dagger:
    every: 750
    positions: 70_000
    from: trees
  tower:
    learning_rate:
      start: 3.0e-3
