defaults:
  - common
  - _self_

runs: []  # List of paths: runs, sweeps, or folders above them. Usually given as bare words.
