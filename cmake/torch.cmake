# LibTorch, and the one precompiled header that every file using it shares.

find_package(Torch REQUIRED)
message(STATUS "LibTorch ${Torch_VERSION}")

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
