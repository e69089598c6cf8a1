# @package _global_
# A world model, fitted to a share of all transitions.
defaults:
  - override /game: tictactoe
  - override /trainer: world_model
  - override /data: exhaustive

experiment: world_model

network:
  channels: 16
  blocks: 1
trainer:
  steps: 1_500
  symmetries: false  # They would show it the transitions that data.share leaves out.
