name: summary  # The tower's own summary vector, of size network.summary.
with_value: true  # Boolean. Append the value head's output to the memory.
