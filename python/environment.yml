# What `make python` creates: the interpreter, and what the example notebook and the tests use.
name: mctsnet-python
channels:
  - conda-forge
dependencies:
  - python=3.13
  - pytorch-cpu=2.14.*=cpu_mkl*
  - pybind11=3
  - numpy
  - pandas
  - matplotlib-base
  - ipykernel
  - nbclient
  - pytest
  - mypy
