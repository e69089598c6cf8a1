# The build environment that `make CUDA=1` creates, about 10 GB. Building needs no GPU.
name: mctsnet-cuda
channels:
  - conda-forge
dependencies:
  - gxx=14 # The newest that this CUDA accepts.
  - cmake>=3.25
  - ninja
  - ccache
  - libtorch=2.10.*=cuda129_mkl*
  - cuda-version=12.9
  - cuda-nvcc
  - cuda-cudart-dev
  - cuda-nvrtc-dev
  - cuda-nvtx-dev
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
