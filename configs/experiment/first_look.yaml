# @package _global_
# Enough to see whether an idea learns: a run takes about two minutes of one core.
experiment: first_look

data:
  train: 40_000
  opening_share: 0.0
  validation: 1_000
  test: 2_000
trainer:
  steps: 1_000
  tower_share: 0.85
comparison:
  extra_simulations:
    uct: []
