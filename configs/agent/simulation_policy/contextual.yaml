defaults:
  - learned
  - _self_

name: contextual  # As learned, with a term in the root's context and the budget left.
