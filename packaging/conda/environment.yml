# What builds the recipe.
name: mctsnet-packaging
channels:
  - conda-forge
dependencies:
  - rattler-build
