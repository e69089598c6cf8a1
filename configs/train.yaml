defaults:
  - training
  - agent: mctsnet
  - _self_
