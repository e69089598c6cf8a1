# @package _global_
# A policy net alone, fitted to a share of all positions.
defaults:
  - override /game: tictactoe
  - override /agent: policy
  - override /network: mlp
  - override /data: exhaustive

experiment: policy_net

network:
  heads: policy
trainer:
  steps: 1_500
  symmetries: false  # They would show it the positions that data.share leaves out.
  loss:
    value_weight: 0.0
  tower:
    learning_rate:
      start: 1.0e-2
    weight_decay: 0.01
