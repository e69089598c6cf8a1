# @package _global_
# As for mctsnet_gated. But two planes of a frozen tower say too little, so it first learns to fill them.
defaults:
  - supervised_mctsnet_gated
  - _self_

agent:
  backup:
    hidden: 128
trainer:
  steps: 4_400
  tower_share: 0.48
  search:
    learning_rate:
      start: 1.0e-2
  warm_up:
    share: 0.4
  end_to_end:
    share: 0.1
