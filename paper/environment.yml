# What `make paper` typesets with.
name: mctsnet-paper
channels:
  - conda-forge
  - nodefaults
dependencies:
  - typst=0.15
