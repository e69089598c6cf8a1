# @package _global_
# A deep, narrow tower for Sokoban, which minds a dead end far more than a detour. Half an hour on one core.
defaults:
  - override /game: sokoban
  - override /network: pooled_resnet
  - override /agent: mctsnet_wide
  - override /trainer/loss: best_moves

experiment: sokoban

network:
  blocks: 10
  rim: 1
  hints: false
data:
  train: 1_800_000
  validation: 2_000
trainer:
  steps: 12_000
  checkpoint_every: 2_000
  log_every: 200
  loss:
    value_weight: 5.0
    regret_weight: 10.0
  dagger:
    positions: 60_000
  tower:
    learning_rate:
      start: 6.0e-3
  search:
    candidates: 6
    reweighting: 1.0
    learning_rate:
      start: 1.0e-2
