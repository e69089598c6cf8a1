# @package _global_
# MCTSnet from its own games of Connect Four: a cheap search trains the tower, and a longer one
# then labels the positions that the MCTSnet reaches.
defaults:
  - connect4_selfplay
  - _self_

experiment: connect4_selfplay_mctsnet

trainer:
  steps: 12_500
  tower_share: 0.96
  teacher:
    simulations: 100
  exploring:
    simulations: 16
