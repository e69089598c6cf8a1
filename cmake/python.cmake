# The Python package, in python/mctsnet under the build folder, and bin/python, which imports it.

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
# PyTorch's wheels have the headers, and conda's package depends on them.
find_path(MCTSNET_PYBIND11 pybind11/pybind11.h HINTS ${pip_torch}/../pybind11/include ${pip_torch}/include
          NO_DEFAULT_PATH REQUIRED)
find_library(MCTSNET_TORCH_PYTHON torch_python HINTS ${pip_torch}/lib ${pip_torch}/../../.. REQUIRED)

set(package ${PROJECT_BINARY_DIR}/python/mctsnet)
file(GLOB module_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/python/*.cpp)
add_library(mctsnet_python MODULE EXCLUDE_FROM_ALL ${module_sources})
set_target_properties(mctsnet_python PROPERTIES
  PREFIX "" OUTPUT_NAME _core SUFFIX .${Python_SOABI}.so LIBRARY_OUTPUT_DIRECTORY ${package}
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 CXX_VISIBILITY_PRESET hidden INSTALL_RPATH $ORIGIN/lib)
# After LibTorch's own headers, since Python's environment may have others of the same names.
target_compile_options(mctsnet_python PRIVATE ${MCTSNET_WARNINGS} -idirafter${MCTSNET_PYBIND11})
target_link_libraries(mctsnet_python PRIVATE mctsnet::cli Python::Module ${MCTSNET_TORCH_PYTHON})
# No other module in the process may meet our copies of fmt's and spdlog's templates.
target_link_options(mctsnet_python PRIVATE LINKER:--exclude-libs,ALL)
mctsnet_use_torch(mctsnet_python)

file(GLOB package_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/python/mctsnet/*.*)
file(CONFIGURE OUTPUT ${package}/torch_version.txt CONTENT "${Torch_VERSION}\n")
foreach(file IN LISTS package_files)
  cmake_path(GET file FILENAME name)
  file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
endforeach()
file(CREATE_LINK ${PROJECT_SOURCE_DIR} ${package}/share SYMBOLIC)

# A virtual environment whose prefix is the build folder, so that a notebook's kernel finds it too.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
file(CREATE_LINK ${Python_EXECUTABLE} ${PROJECT_BINARY_DIR}/bin/python SYMBOLIC)
cmake_path(GET Python_EXECUTABLE PARENT_PATH python_home)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/pyvenv.cfg
     CONTENT "home = ${python_home}\ninclude-system-site-packages = true\n")
set(site lib/python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}/site-packages)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${site}/mctsnet.pth CONTENT "${PROJECT_BINARY_DIR}/python\n")

# `cmake --install BUILD --component python --prefix SITE_PACKAGES`
set(in_package COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS mctsnet_python LIBRARY DESTINATION mctsnet ${in_package})
# Conda's compiler adds its own folder to the RPATH, which is gone once a wheel is made.
install(CODE [[file(RPATH_SET NEW_RPATH "$ORIGIN/lib" FILE
                    "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/mctsnet/$<TARGET_FILE_NAME:mctsnet_python>")]]
        ${in_package})
install(FILES ${package_files} ${package}/torch_version.txt DESTINATION mctsnet ${in_package})
install(DIRECTORY configs DESTINATION mctsnet/share ${in_package})
install(DIRECTORY paper/labels paper/models DESTINATION mctsnet/share/paper ${in_package} PATTERN *.lock EXCLUDE)
