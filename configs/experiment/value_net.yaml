# @package _global_
# A value net alone, fitted to a share of all positions.
defaults:
  - override /game: tictactoe
  - override /agent: policy
  - override /network: mlp
  - override /data: exhaustive

experiment: value_net

network:
  heads: value
trainer:
  steps: 1_500
  symmetries: false  # They would show it the positions that data.share leaves out.
  tower:
    learning_rate:
      start: 1.0e-2
    weight_decay: 0.01
