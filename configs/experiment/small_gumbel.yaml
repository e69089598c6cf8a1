# @package _global_
# Gumbel AlphaZero for a short run on a large board, where more games beat a longer search. Its rival
# is small_ppo.
defaults:
  - override /game: othello
  - override /trainer: selfplay
  - override /agent: gumbel
  - override /network: pooled_resnet

experiment: small_gumbel

network:
  cell_policy: true
agent:
  simulations: 4
  considered_moves: 4
data:
  validation: 500
trainer:
  checkpoint_every: 1_000
  log_every: 200
  lambda: 0.95
  round:
    games: 32
    steps: 12
    kept: 8
    batch: 16
    random_plies: 30
    sampled_plies: 0
  tower:
    batch: 128
    learning_rate:
      start: 6.0e-3
