defaults:
  - reinforce
  - _self_

name: beliefs  # As reinforce, credited by the readout's own values of the moves. It also trains stopping.
hindsight: 4  # Integer, 0 to 10000. A simulation is judged by the beliefs so many later.
price: 0.01  # Number, 0 to 1000. Of a usual budget of calls, as a share of a win; 0 trains no stopping.
