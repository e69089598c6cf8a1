name: root  # MLPs on the root's memory.
hidden: 64  # Integer, 1 to 4096. Width of the hidden layers.
from_prior: false  # Boolean. Learn a correction to the tower's prior, and not the whole policy.
