# @package _global_
# Gumbel AlphaZero at the scale of Pgx's baselines: 100 rounds of about 262,144 moves each.
defaults:
  - override /game: othello
  - override /network: aznet
  - override /trainer: selfplay
  - override /agent: gumbel

experiment: full_gumbel

agent:
  simulations: 32
trainer:
  steps: 6_400
  checkpoint_every: 320
  shards: 32
  symmetries: false
  round:
    games: 4_352
    steps: 64
    kept: 1
    random_plies: 0
    sampled_plies: 0
  tower:
    batch: 4_096
    optimizer: adam
    learning_rate: {start: 1.0e-3, end: 1.0e-3, warmup: 0.0}
    weight_decay: 0.0
    max_gradient_norm: 1.0e+9
