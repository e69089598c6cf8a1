# What builds the recipe.
name: mctsnet-packaging
channels:
  - conda-forge
  - nodefaults
dependencies:
  - rattler-build
