# rattler-build build --recipe packaging/conda --channel conda-forge
package:
  name: mctsnet
  version: 0.1.0

source:
  path: ../..

build:
  number: 0
  script:
    - cmake -S . -B build -G Ninja $CMAKE_ARGS -DCMAKE_INSTALL_PREFIX=$PREFIX -DMCTSNET_TESTS=OFF
      -DMCTSNET_NATIVE=OFF -DMCTSNET_MPI=ON -DMCTSNET_BUNDLE=OFF
      -DMCTSNET_PYTHON_MODULE=ON -DPython_EXECUTABLE=$PYTHON
    - cmake --build build --target mctsnet mctsnet_python
    - cmake --install build
    - cmake --install build --component python --prefix $SP_DIR

requirements:
  build:
    - gcc_linux-64 15.*
    - gxx_linux-64 15.*
    - sysroot_linux-64 2.34.* # mallinfo2 came with glibc 2.33.
    - cmake >=3.25
    - ninja
  host:
    - python 3.13.*
    - pytorch-cpu 2.14.* cpu_mkl*
    - pybind11 3.*
    - libtorch 2.14.* cpu_mkl*
    - openmpi 5.*
    - eigen 5.0.*
    - yaml-cpp 0.8.*
    - fmt 12.*
    - spdlog 1.17.*
    - nlohmann_json 3.12.*
    - pugixml 1.15.*
    - libiconv
    - libboost-headers
  run:
    - python 3.13.*
    - pytorch-cpu 2.14.* cpu_mkl*
    - libtorch 2.14.* cpu_mkl* # Or the solver may choose another build.
    - nlohmann_json 3.12.* # The installed headers include it.

tests:
  - script:
      - mctsnet compare +experiment=smoke
      - mctsnet analyze moves=4453
      - python -c "import mctsnet; print(mctsnet.agent('mctsnet', mctsnet.game('connect4')).analyze('4453'))"

about:
  summary: Learned, differentiable tree search, beside the classic kinds
  license: MIT
  license_file: LICENSE
