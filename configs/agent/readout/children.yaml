name: children  # MLPs on the root's memory, and a score of each child's.
hidden: 64  # Integer, 1 to 4096. Width of the hidden layers.
from_prior: true  # Boolean. Learn a correction to the tower's prior, and not the whole policy.
