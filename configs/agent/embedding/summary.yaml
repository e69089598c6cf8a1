name: summary  # The tower's own summary vector, of size network.summary.
with_value: true  # Boolean. Append the value head's output to the memory.
with_tally: true  # Boolean. Also keep the mean of the values below the node, as classic search does.
