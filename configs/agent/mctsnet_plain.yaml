defaults:
  - mctsnet
  - override embedding: planes
  - override backup: gru
  - override simulation_policy: head
  - override readout: heads
  - _self_

name: mctsnet_plain  # dream-go's design.
simulation_temperature: 1.0  # Number, 0 to 1e6. Seeing no visits, at 0 it might never change path.
backup:
  statistics: false  # Boolean. Whether it sees the visits and the prior.
