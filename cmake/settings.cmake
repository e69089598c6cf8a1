# Compiler settings for everything in the project.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# A file that uses LibTorch takes 2 GB to compile, so no more run at once than there are cores.
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
set_property(GLOBAL APPEND PROPERTY JOB_POOLS mctsnet_compile=${cores})
set(CMAKE_JOB_POOL_COMPILE mctsnet_compile)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# Or a loop that takes square roots cannot be vectorised. No result changes.
add_compile_options(-fno-math-errno -fno-trapping-math)

# The Python module links the same objects as the program. The second flag keeps their speed.
add_compile_options(-fPIC -fno-semantic-interposition)

if(MCTSNET_NATIVE)
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag(-march=native MCTSNET_HAS_MARCH_NATIVE)
  if(MCTSNET_HAS_MARCH_NATIVE)
    message(NOTICE "Building for this machine's CPU; -DMCTSNET_NATIVE=OFF builds for any")
    add_compile_options(-march=native)
  endif()
endif()

if(MCTSNET_SANITIZE)
  add_compile_options(-fsanitize=${MCTSNET_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${MCTSNET_SANITIZE})
endif()

# Designated initialisers leave fields at their defaults on purpose.
set(MCTSNET_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual
                     -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  list(APPEND MCTSNET_WARNINGS -Wno-restrict) # GCC bug 105651: fires on "text" + std::string.
  # GCC bug 105593: fires inside the AVX-512 headers.
  list(APPEND MCTSNET_WARNINGS -Wno-uninitialized -Wno-maybe-uninitialized)
endif()
if(MCTSNET_WERROR)
  list(APPEND MCTSNET_WARNINGS -Werror)
endif()

find_program(MCTSNET_CCACHE ccache)
if(MCTSNET_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # ccache passes over files that use a precompiled header unless it is told to be this lenient.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
      CCACHE_SLOPPINESS=pch_defines,time_macros ${MCTSNET_CCACHE})
endif()
