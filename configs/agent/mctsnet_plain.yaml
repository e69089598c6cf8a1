defaults:
  - mctsnet
  - override embedding: planes
  - override simulation_policy: head
  - override readout: heads
  - _self_

name: mctsnet_plain  # dream-go's design.
simulation_temperature: 1.0  # Its policy sees no visits, so at 0 it may take one path for ever.
backup:
  statistics: false
