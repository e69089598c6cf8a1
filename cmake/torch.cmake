# LibTorch, and the one precompiled header that every file using it shares.

# A pip install of PyTorch has a whole LibTorch inside it.
find_program(MCTSNET_PYTHON NAMES python3 python NO_CMAKE_PATH)
if(MCTSNET_PYTHON_MODULE AND Python_EXECUTABLE)
  set(MCTSNET_PYTHON ${Python_EXECUTABLE})
endif()
if(MCTSNET_PYTHON)
  execute_process(COMMAND ${MCTSNET_PYTHON} -c
                  "import importlib.util as u; print(*u.find_spec('torch').submodule_search_locations)"
                  OUTPUT_VARIABLE pip_torch OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()

# LibTorch's package warns if it finds no library for its profiler, which nothing here uses.
set(kineto_LIBRARY torch)

if(MCTSNET_CUDA)
  # The project has no kernel of its own, but LibTorch asks a GPU what to compile for unless told.
  if(NOT DEFINED TORCH_CUDA_ARCH_LIST AND NOT DEFINED ENV{TORCH_CUDA_ARCH_LIST})
    set(TORCH_CUDA_ARCH_LIST 8.0)
  endif()
  # Before the system's, which is for the CPU. A hint would not reach the packages that it needs.
  list(APPEND CMAKE_PREFIX_PATH ${pip_torch})
  find_package(Torch REQUIRED)
  if(NOT TARGET torch_cuda)
    message(FATAL_ERROR "The LibTorch in ${Torch_DIR} has no CUDA; see docs/scaling.md")
  endif()
else()
  find_package(Torch REQUIRED PATHS ${pip_torch})
endif()
if(TORCH_CXX_FLAGS MATCHES "_GLIBCXX_USE_CXX11_ABI=0")
  message(FATAL_ERROR "The LibTorch in ${Torch_DIR} has the old C++ ABI, which the other libraries "
                      "do not share; PyTorch has the new one from 2.7 on")
endif()
message(STATUS "LibTorch ${Torch_VERSION} in ${Torch_DIR}")

# Files that call LibTorch spend their time inside it, and compile faster at -O1. GCC accepts a
# precompiled header only if it agrees with the file on -Wpedantic.
set(MCTSNET_TORCH_OPTIONS $<$<CONFIG:Release>:-O1> -Wpedantic)

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/torch_header.cpp CONTENT "")
add_library(mctsnet_torch_header OBJECT ${PROJECT_BINARY_DIR}/torch_header.cpp)
target_link_libraries(mctsnet_torch_header PRIVATE torch mctsnet::core)
target_compile_options(mctsnet_torch_header PRIVATE ${MCTSNET_TORCH_OPTIONS})
target_precompile_headers(mctsnet_torch_header PRIVATE ${PROJECT_SOURCE_DIR}/nets/torch.h
                          <nlohmann/json.hpp> <fmt/format.h>)

function(mctsnet_use_torch target)
  target_link_libraries(${target} PUBLIC torch)
  target_compile_options(${target} PRIVATE ${MCTSNET_TORCH_OPTIONS})
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} REUSE_FROM mctsnet_torch_header)
  endif()
endfunction()
