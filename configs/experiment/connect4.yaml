# @package _global_
# The training behind the pretrained Connect Four models. The study also gives the teacher a first tower.
experiment: connect4

data:
  train: 1_000_000
  validation: 10_000
  test: 10_000
  opening_share: 0.0
  played_share: 0.6
trainer:
  steps: 10_000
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
