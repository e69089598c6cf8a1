# The build environment that `make` creates. The linters have their own: .ci/lint-environment.yml.
name: mctsnet
channels:
  - conda-forge
dependencies:
  - cxx-compiler=2
  - cmake>=3.25
  - ninja
  - ccache
  - libtorch=2.14.*=cpu_mkl*
  - openmpi=5
  - eigen=5.0
  - yaml-cpp=0.8
  - catch2=3.16
  - fmt=12
  - spdlog=1.17
  - nlohmann_json=3.12
  - pugixml=1.15
  - libiconv
  - libboost-headers
