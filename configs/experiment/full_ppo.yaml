# @package _global_
# PPO at the scale of the-puzzler/selfplay: 8,000 rounds of about 131,072 moves each, in 3 epochs of
# 8 minibatches.
defaults:
  - override /game: othello
  - override /network: aznet
  - override /trainer: ppo
  - override /agent: policy

experiment: full_ppo

trainer:
  steps: 192_000
  checkpoint_every: 2_400
  shards: 128
  round:
    games: 3_264
    steps: 24
  pool:
    every: 100
  tower:
    batch: 16_384
    optimizer: adam
    learning_rate: {start: 3.0e-4, end: 3.0e-4, warmup: 0.0}
