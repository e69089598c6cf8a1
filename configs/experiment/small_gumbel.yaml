# @package _global_
# Gumbel AlphaZero for a short run on a large board. Its rival is small_ppo.
defaults:
  - override /trainer: selfplay
  - override /agent: gumbel

experiment: small_gumbel

agent:
  simulations: 16
  considered_moves: 8
data:
  validation: 500
trainer:
  checkpoint_every: 1_000
  log_every: 200
  lambda: 0.8
  round:
    games: 64
    steps: 32
    batch: 32
    random_plies: 30
    sampled_plies: 0
  tower:
    learning_rate:
      start: 6.0e-3
