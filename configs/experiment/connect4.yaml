# @package _global_
# The training behind the pretrained Connect Four models.
experiment: connect4

data:
  train: 450_000
  validation: 4_000
  exact_from_ply: 14
  detours: 0.5
trainer:
  steps: 20_000
  tower_share: 0.9
  checkpoint_every: 2_000
  log_every: 100
  tower:
    learning_rate:
      start: 8.0e-3
  search:
    candidates: 8
    learning_rate:
      start: 1.0e-2
comparison:
  games: 600
