# What `make paper` typesets with.
name: mctsnet-paper
channels:
  - conda-forge
dependencies:
  - typst=0.15
