defaults:
  - common
  - _self_

runs: []  # List of paths: runs, sweeps, or folders above them. Usually given as bare words.
rows: null  # List of agents, or of values of a key that differs, such as [gru,puct]; or null.
columns: null  # List of figures and notes by their names in CSV, such as [accuracy,score]; or null.
