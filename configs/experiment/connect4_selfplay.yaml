# @package _global_
# Self-play with a search on Connect Four, in minutes: agent=puct or agent=gumbel.
defaults:
  - override /trainer: selfplay

experiment: connect4_selfplay

trainer:
  steps: 10_000
  checkpoint_every: 1_000
  log_every: 100
  lambda: 0.8
  round:
    steps: 48
    kept: 30
    random_plies: 12
