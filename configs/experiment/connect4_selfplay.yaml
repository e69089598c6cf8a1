# @package _global_
# AlphaZero on Connect Four, in minutes: a short search, fresh games and small batches learn fastest.
defaults:
  - override /trainer: selfplay
  - override /agent: puct

experiment: connect4_selfplay

agent:
  simulations: 12
trainer:
  steps: 7_400
  checkpoint_every: 1_000
  log_every: 100
  lambda: 0.8
  round:
    games: 64
    steps: 16
    kept: 8
    random_plies: 12
  tower:
    batch: 128
