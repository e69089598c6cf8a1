defaults:
  - best_moves@root
  - _self_

name: inner_nodes  # `root`, and a head on each inner node's h that learns its exact value.
weight: 0.5  # Number, 0 to 1000. Of that head's loss.
hidden: 64  # Integer, 1 to 4096. Its width.
least_visits: 2  # Integer, 1 to 1e6. Nodes with fewer are passed over; each costs a call of the solver.
