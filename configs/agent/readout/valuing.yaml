defaults:
  - children
  - _self_

name: valuing  # As children, and it also says what each move is worth and how long to search.
hidden: 32  # Integer, 1 to 4096. Width of the hidden layers.
