# @package _global_
# Goes on from the tower of +experiment=sokoban, with hints, and with the positions in which it errs.
defaults:
  - sokoban

experiment: boxoban

network:
  hints: true
trainer:
  steps: 22_000
  dagger:
    every: 1_000
    positions: 40_000
    starts: examples
  tower:
    learning_rate:
      start: 5.0e-3
