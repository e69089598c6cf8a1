name: dense  # A linear layer on the trunk.
size: 128  # Integer, 1 to 4096. Of the memory.
