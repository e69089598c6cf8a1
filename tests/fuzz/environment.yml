# Clang and libFuzzer, with the libraries of the folders that need no LibTorch.
name: mctsnet-fuzz
channels:
  - conda-forge
dependencies:
  - clangxx=22
  - compiler-rt=22
  - llvm-tools=22
  - cmake>=3.25
  - ninja
  - eigen=5.0
  - yaml-cpp=0.8
  - catch2=3.16
  - fmt=12
  - spdlog=1.17
  - nlohmann_json=3.12
  - pugixml=1.15
  - libiconv
  - libboost-headers
