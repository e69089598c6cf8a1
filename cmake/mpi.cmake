# MPI, which only core/mpi.cpp sees.

if(MCTSNET_MPI STREQUAL "AUTO")
  find_package(MPI QUIET COMPONENTS C)
elseif(MCTSNET_MPI)
  find_package(MPI REQUIRED COMPONENTS C)
endif()

if(MPI_C_FOUND)
  message(NOTICE "Building with MPI; start ranks with ${MPIEXEC_EXECUTABLE}")
  target_link_libraries(mctsnet_core PRIVATE MPI::MPI_C)
  # The C interface will do, and the C++ one needs a library of its own.
  target_compile_definitions(mctsnet_core PRIVATE MCTSNET_HAS_MPI OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
endif()
