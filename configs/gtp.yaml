defaults:
  - common
  - game: go
  - agent: auto
  - _self_

resign_below: null  # Number, 0 to 1, or null. The agent resigns at a win estimate below this.
