# @package _global_
# AlphaZero on Connect Four, in minutes.
defaults:
  - override /trainer: selfplay
  - override /agent: puct

experiment: connect4_selfplay

trainer:
  steps: 5_000
  lambda: 0.8
  round:
    steps: 24
    kept: 30
    random_plies: 12
