find_package(Catch2 REQUIRED)
include(Catch)

add_library(mctsnet_test_main OBJECT support/main.cpp)
target_include_directories(mctsnet_test_main PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(mctsnet_test_main PUBLIC Catch2::Catch2)
set_property(TARGET mctsnet_test_main PROPERTY INTERFACE_COMPILE_DEFINITIONS
             MCTSNET_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One program a folder. Each test case is a CTest test, labelled by its tag:
# [slow] takes more than a few seconds, and [.outside] reads other people's data.
function(mctsnet_tests folder)
  cmake_parse_arguments(PARSE_ARGV 1 tests "TORCH" "" "USES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources) # TEMP
    return() # TEMP
  endif() # TEMP
  set(target test_${folder})
  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE mctsnet_test_main ${tests_USES})
  if(tests_TORCH)
    mctsnet_use_torch(${target})
  else()
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>) # Compiles faster.
  endif()
  catch_discover_tests(${target} TEST_PREFIX "${folder}: " TEST_SPEC "~[slow]~[outside]"
                       PROPERTIES LABELS quick)
  catch_discover_tests(${target} TEST_PREFIX "${folder}: " TEST_SPEC "[slow]"
                       PROPERTIES LABELS slow)
  catch_discover_tests(${target} TEST_PREFIX "${folder}: " TEST_SPEC "[outside]"
                       PROPERTIES LABELS outside SKIP_REGULAR_EXPRESSION "SKIPPED:")
endfunction()

mctsnet_tests(core USES mctsnet::core)
mctsnet_tests(games USES mctsnet::games)
mctsnet_tests(baselines USES mctsnet::baselines)
mctsnet_tests(eval USES mctsnet::eval mctsnet::baselines)

if(MCTSNET_TORCH)
  mctsnet_tests(nets TORCH USES mctsnet::nets)
  mctsnet_tests(mctsnet TORCH USES mctsnet::mctsnet)
  mctsnet_tests(train TORCH USES mctsnet::train)
endif()
