# @package _global_
# Search-free PPO on Connect Four, in minutes.
defaults:
  - override /trainer: ppo
  - override /agent: policy

experiment: connect4_ppo

trainer:
  checkpoint_every: 1_000
  lambda: 0.6
  entropy: 0.08
  round:
    games: 64
    steps: 4
    random_plies: 12
  pool:
    size: 0
  tower:
    learning_rate:
      start: 4.0e-3
    weight_decay: 0.05
