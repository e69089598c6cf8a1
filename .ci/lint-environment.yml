# The linters, and the Python programs that our files are checked against. Apart from
# environment.yml because, beside LibTorch, the solver falls back to a far older clang.
name: mctsnet-lint
channels:
  - conda-forge
dependencies:
  - clang=22
  - clang-tools=22
  - python=3.12
  - ruff
  - mypy
  - pytest
  - pytest-xdist
  - hydra-core=1.3
  - numpy
  - safetensors
  - selenium
  - tensorboard
