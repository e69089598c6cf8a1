# @package _global_
# PPO for a short run on a large board. Its rival is small_gumbel.
defaults:
  - override /game: othello
  - override /trainer: ppo
  - override /agent: policy
  - override /network: pooled_resnet

experiment: small_ppo

network:
  cell_policy: true
data:
  validation: 500
trainer:
  checkpoint_every: 2_000
  log_every: 200
  lambda: 0.9
  entropy: 0.03
  round:
    games: 64
    steps: 12
    batch: 32
    random_plies: 30
  pool:
    size: 0
  tower:
    learning_rate:
      start: 4.0e-3
    weight_decay: 0.05
