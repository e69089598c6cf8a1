defaults:
  - mctsnet
  - override embedding: dense
  - override backup: gated
  - override simulation_policy: modulated
  - override readout: root
  - _self_

name: mctsnet_gated  # The paper's design.
simulation_temperature: 1.0  # Its policy sees no visits, so at 0 it may take one path for ever.
backup:
  statistics: false
