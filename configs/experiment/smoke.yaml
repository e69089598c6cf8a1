# @package _global_
# Everything, too small to learn anything: it finishes in seconds.
defaults:
  - override /data: random_play

experiment: smoke

network:
  channels: 8
  blocks: 1
  summary: 16
data:
  train: 400
  validation: 32
  test: 64
  teacher_simulations: 50
trainer:
  steps: 20
  tower_share: 0.5
  checkpoint_every: 5
  log_every: 1
  round:
    games: 8
    steps: 4
  ladder:
    games: 12
    simulations: [0]
  tower:
    batch: 32
  search:
    batch: 8
comparison:
  games: 12
  extra_simulations:
    uct: [50]
