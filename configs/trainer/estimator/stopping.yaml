defaults:
  - reinforce
  - _self_

name: stopping  # As reinforce, and it trains a `valuing` readout when to stop.
price: 0.01  # Number, 0 to 1000. Of a usual budget of calls, as a share of a win.
