# @package _global_
# The study's models for late positions from random play. It also gives the teacher a first tower.
defaults:
  - override /data: random_play
  - override /agent: mctsnet_wide
  - override /trainer/loss: best_moves
  - override /recipe: null

experiment: connect4

network:
  hints: false
data:
  train: 1_000_000
  validation: 10_000
  test: 10_000
  opening_share: 0.0
  played_share: 0.6
trainer:
  steps: 10_000
  tower_share: 0.8
  checkpoint_every: 1_000
  log_every: 100
  tower:
    batch: 512
    learning_rate:
      start: 1.5e-2
  search:
    reweighting: 1.0
    learning_rate:
      start: 1.0e-2
comparison:
  games: 600
