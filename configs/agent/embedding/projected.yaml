defaults:
  - summary
  - _self_

name: projected  # As summary, through a learned layer that makes it smaller.
size: 25  # Integer, 1 to 4096. Of that layer; with the value and the tally of two players, 32.
