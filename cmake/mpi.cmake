# MPI, which only core/mpi.cpp sees.

# The C interface will do, and the C++ one needs a library of its own.
set(MPI_CXX_SKIP_MPICXX ON)
if(MCTSNET_MPI STREQUAL "AUTO")
  find_package(MPI QUIET COMPONENTS CXX)
elseif(MCTSNET_MPI)
  find_package(MPI REQUIRED COMPONENTS CXX)
endif()

if(MPI_CXX_FOUND)
  message(NOTICE "Building with MPI; start ranks with ${MPIEXEC_EXECUTABLE}")
  target_link_libraries(mctsnet_core PRIVATE MPI::MPI_CXX)
  target_compile_definitions(mctsnet_core PRIVATE MCTSNET_HAS_MPI)
endif()
