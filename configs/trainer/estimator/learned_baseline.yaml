defaults:
  - reinforce@inner
  - _self_

name: learned_baseline  # `inner`, less what a critic expects from the root's memory.
hidden: 64  # Integer, 1 to 4096. The critic's width.
inner:
  baseline: none  # none, batch_mean or leave_one_out.
