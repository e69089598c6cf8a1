# The engine that tests/python/test_katago.py runs.
name: mctsnet-katago
channels:
  - conda-forge
dependencies:
  - katago=1.16=cpu*
