# The default's forerunner, with more than twice the memory.
defaults:
  - mctsnet
  - override embedding: summary
  - override backup: sibling_gru
  - override simulation_policy: learned
  - override readout: children
  - _self_
