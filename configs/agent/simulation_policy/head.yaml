name: head  # AlphaZero's policy head on the node's memory.
