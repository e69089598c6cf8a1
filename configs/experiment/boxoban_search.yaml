# @package _global_
# The learned best-first search, on the tower of +experiment=boxoban that `init` names.
defaults:
  - sokoban
  - override /agent: mctsnet_frontier

experiment: boxoban_search

network:
  hints: true
data:
  validation: 200
trainer:
  steps: 2_400
  tower_share: 0.0
  checkpoint_every: 2_400
  log_every: 20
  loss:
    value_weight: 25.0
  search:
    batch: 8
    simulations: 300
