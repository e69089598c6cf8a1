# @package _global_
# MCTSnet, fitted to a share of all positions.
defaults:
  - override /game: tictactoe
  - override /data: exhaustive

experiment: tictactoe_mctsnet

network:
  channels: 16
  blocks: 1
trainer:
  steps: 1_700
  tower_share: 0.88
  symmetries: false  # They would show it the positions that data.share leaves out.
  tower:
    learning_rate:
      start: 1.0e-2
  search:
    batch: 64
    learning_rate:
      start: 1.0e-2
