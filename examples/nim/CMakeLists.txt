# A project of its own, which adds a game and a backup rule to mctsnet. Copy this folder anywhere.
cmake_minimum_required(VERSION 3.25)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type")
project(nim LANGUAGES CXX)

set(MCTSNET_REPOSITORY "" CACHE STRING "A git URL to build mctsnet from, if it is not installed")
if(MCTSNET_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(mctsnet GIT_REPOSITORY ${MCTSNET_REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(mctsnet)
else()
  find_package(mctsnet 0.1 REQUIRED)
endif()

add_executable(nim main.cpp rules.cpp blend_backup.cpp)
target_compile_definitions(nim PRIVATE NIM_CONFIGS="${PROJECT_SOURCE_DIR}/configs")
target_link_libraries(nim PRIVATE mctsnet::cli)
