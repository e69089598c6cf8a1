# Under pip, before the project begins. A conda environment that has PyTorch seldom has a compiler
# and the other libraries, so they are set up as `make` does it. Any other Python takes the system's.

cmake_path(GET Python_EXECUTABLE PARENT_PATH python_home)
if(EXISTS ${python_home}/../conda-meta)
  set(MCTSNET_WHEEL_TOOLCHAIN ${CMAKE_BINARY_DIR}/toolchain)
  file(STRINGS environment.yml lines)
  list(FILTER lines EXCLUDE REGEX "libtorch|openmpi|catch2|cmake|ninja")
  list(JOIN lines "\n" lines)
  file(WRITE ${CMAKE_BINARY_DIR}/environment.yml "${lines}\n")
  execute_process(COMMAND ${CMAKE_SOURCE_DIR}/scripts/conda-environment ${CMAKE_BINARY_DIR}/environment.yml
                          ${MCTSNET_WHEEL_TOOLCHAIN} COMMAND_ERROR_IS_FATAL ANY)
  set(CMAKE_C_COMPILER ${MCTSNET_WHEEL_TOOLCHAIN}/bin/cc)
  set(CMAKE_CXX_COMPILER ${MCTSNET_WHEEL_TOOLCHAIN}/bin/c++)
  cmake_path(GET python_home PARENT_PATH python_prefix)
  list(PREPEND CMAKE_PREFIX_PATH ${MCTSNET_WHEEL_TOOLCHAIN} ${python_prefix})
endif()
