name: basic  # The jobs of a sweep run on this machine, as they do when no launcher is chosen.
