# @package _global_
# The comparison behind the pretrained Connect Four models: under an hour on two cores.
experiment: connect4

data:
  train: 1_000_000
  validation: 10_000
  test: 30_000
trainer:
  steps: 12_500
  tower_share: 0.8
  checkpoint_every: 1_000
  log_every: 100
  tower:
    batch: 512
    learning_rate:
      start: 1.5e-2
  search:
    learning_rate:
      start: 1.0e-2
comparison:
  games: 600
