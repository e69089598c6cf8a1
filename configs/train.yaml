defaults:
  - training
  - agent: mctsnet
  - optional recipe: ${trainer}_${agent}
  - _self_
