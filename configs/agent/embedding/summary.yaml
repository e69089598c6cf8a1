name: summary  # The tower's own summary vector, of size network.summary.
