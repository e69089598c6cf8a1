# Apart from environment.yml because, beside LibTorch, the solver falls back to a far older clang.
name: mctsnet-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang=22
  - clang-tools=22
