cmake_minimum_required(VERSION 3.25)
project(mctsnet VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Learned, differentiable tree search, beside the classic kinds")

option(MCTSNET_TORCH "Build the networks, the trainers and the program" ON)
option(MCTSNET_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(MCTSNET_INSTALL "Make the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(MCTSNET_PYTHON_MODULE "Add the target mctsnet_python, for Python_EXECUTABLE" OFF)
option(MCTSNET_NATIVE "Use every instruction that this machine's CPU has" ON)
option(MCTSNET_CUDA "Insist on a LibTorch that was built for CUDA" OFF)
set(MCTSNET_MPI AUTO CACHE STRING "Whether ranks under mpirun share the work: ON, OFF or AUTO")
option(MCTSNET_WERROR "Treat warnings in the source as errors" OFF)
set(MCTSNET_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/settings.cmake)
include(cmake/layers.cmake)

find_package(Threads REQUIRED)
find_package(Iconv REQUIRED)
find_path(BOOST_INCLUDE_DIR boost/math/distributions/students_t.hpp REQUIRED) # Headers alone.
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(yaml-cpp REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp) # Before 0.8 the target has no namespace.
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

# Folders, in dependency order.
mctsnet_layer(core USES Threads::Threads Iconv::Iconv fmt::fmt spdlog::spdlog
                        nlohmann_json::nlohmann_json yaml-cpp::yaml-cpp)
target_compile_features(mctsnet_core PUBLIC cxx_std_20)
include(cmake/mpi.cmake)
mctsnet_layer(games USES mctsnet::core)
target_link_libraries(mctsnet_games PRIVATE pugixml::pugixml)
include(cmake/connect4_book.cmake)
mctsnet_layer(baselines USES mctsnet::games)
mctsnet_layer(eval USES mctsnet::games)
target_include_directories(mctsnet_eval SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
mctsnet_layer(report USES mctsnet::eval)
target_link_libraries(mctsnet_report PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen>)
target_compile_options(mctsnet_report PRIVATE $<$<CONFIG:Release>:-O1>)
include(cmake/replay_page.cmake)
mctsnet_layer(play USES mctsnet::eval)
mctsnet_layer(eigen FOLDER nets/eigen)
target_link_libraries(mctsnet_eigen PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen>)

if(MCTSNET_TORCH)
  include(cmake/torch.cmake)
  mctsnet_layer(nets TORCH WITHOUT eigen USES mctsnet::games mctsnet::eigen)
  mctsnet_layer(mctsnet TORCH USES mctsnet::nets)
  # All that an experiment of one's own needs: agents, and the shipped configs and models.
  mctsnet_layer(experiments FOLDER agents TORCH USES mctsnet::mctsnet mctsnet::baselines mctsnet::play)
  mctsnet_layer(data USES mctsnet::experiments)
  mctsnet_layer(train TORCH USES mctsnet::data)
  mctsnet_layer(bench TORCH USES mctsnet::train)
  mctsnet_layer(jobs USES mctsnet::experiments mctsnet::report)
  mctsnet_layer(cli USES mctsnet::bench mctsnet::jobs)
  # Their time is spent in the folders that they call.
  foreach(layer IN ITEMS data jobs cli)
    target_compile_options(mctsnet_${layer} PRIVATE $<$<CONFIG:Release>:-O1>)
  endforeach()
  include(cmake/resources.cmake)

  set(build_info ${PROJECT_BINARY_DIR}/generated/mctsnet_build_info.h)
  add_custom_target(mctsnet_build_info BYPRODUCTS ${build_info} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DHEADER=${build_info} -DROOT=${PROJECT_SOURCE_DIR}
            -DVERSION=${PROJECT_VERSION} -DYAML_CPP_VERSION=${yaml-cpp_VERSION}
            "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
            -P ${PROJECT_SOURCE_DIR}/cmake/build_info.cmake)
  add_dependencies(mctsnet_jobs mctsnet_build_info)
  # Every commit changes that header, and should not recompile the whole folder.
  set_source_files_properties(jobs/provenance.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_include_directories(mctsnet_jobs SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)

  add_executable(mctsnet cli/main.cpp)
  target_compile_options(mctsnet PRIVATE ${MCTSNET_WARNINGS})
  target_link_libraries(mctsnet PRIVATE mctsnet::cli)
  if(MCTSNET_PYTHON_MODULE)
    include(cmake/python.cmake)
  endif()
endif()

if(MCTSNET_INSTALL)
  include(cmake/install.cmake)
endif()

if(MCTSNET_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
