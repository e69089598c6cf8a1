# The program, and with MCTSNET_BUNDLE a copy of every shared library that it loads.

# `make` keeps its toolchain inside the checkout, and an installation has to outlive that.
cmake_path(IS_PREFIX PROJECT_SOURCE_DIR ${Torch_DIR} NORMALIZE is_torch_in_checkout)
option(MCTSNET_BUNDLE "Install LibTorch and the other shared libraries too" ${is_torch_in_checkout})

if(NOT MCTSNET_BUNDLE)
  set_target_properties(mctsnet PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS mctsnet RUNTIME DESTINATION bin)
  return()
endif()

set_target_properties(mctsnet PROPERTIES INSTALL_RPATH $ORIGIN/../lib/mctsnet)
# Unlike a RUNPATH, an RPATH also serves the libraries' own libraries.
target_link_options(mctsnet PRIVATE LINKER:--disable-new-dtags)
install(TARGETS mctsnet RUNTIME_DEPENDENCY_SET libraries RUNTIME DESTINATION bin)

# Conda's compiler puts its own folder first on the RPATH, and CMake would leave it there.
install(CODE [[file(RPATH_SET FILE "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/bin/mctsnet"
                    NEW_RPATH "$ORIGIN/../lib/mctsnet")]])

# Or CMake warns of every library whose path has a doubled slash.
install(CODE "if(POLICY CMP0207)\n  cmake_policy(SET CMP0207 NEW)\nendif()")

get_target_property(torch_library torch_cpu LOCATION)
cmake_path(GET torch_library PARENT_PATH torch_folder)
install(RUNTIME_DEPENDENCY_SET libraries DESTINATION lib/mctsnet DIRECTORIES ${torch_folder}
        PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|dl|rt|pthread|util|resolv|cuda))\\.so")

# These are opened by name while it runs: MKL's kernels for each processor, and cuDNN's engines.
file(GLOB opened ${torch_folder}/libmkl_* ${torch_folder}/libcudnn_*)
list(FILTER opened INCLUDE REGEX "/lib(mkl_(vml_.*|def|mc3|avx.*)|cudnn_.*)\\.so\\.[0-9.]+$")
install(FILES ${opened} DESTINATION lib/mctsnet)
