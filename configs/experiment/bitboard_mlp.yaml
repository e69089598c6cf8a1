# @package _global_
# The 18-32-32-32-9 network of t-cubed, with its published settings.
defaults:
  - override /game: tictactoe
  - override /agent: policy
  - override /network: mlp
  - override /data: exhaustive

experiment: bitboard_mlp

network:
  hidden: [32, 32, 32]
  heads: policy
trainer:
  steps: 4_520_000  # 10,000 epochs.
  checkpoint_every: 4_520
  log_every: 452
  shards: 1
  symmetries: false
  loss:
    value_weight: 0.0
  tower:
    batch: 10
    optimizer: adam
    learning_rate: {start: 1.0e-4, end: 1.0e-4, warmup: 0.0}
    weight_decay: 0.0
    stop_at_loss: 0.1
