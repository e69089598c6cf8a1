# What `cmake --install` and CPack put where. The folders are not configurable: the program looks
# for ../share/mctsnet, so that an installation can be moved.

install(FILES README.md CHANGELOG.md LICENSE CITATION.cff CONTRIBUTING.md DESTINATION share/doc/mctsnet)
install(DIRECTORY docs examples DESTINATION share/doc/mctsnet)

file(STRINGS cmake/public_headers.txt public_headers REGEX "^[^#]")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cmake/public_headers.txt)
foreach(header IN LISTS public_headers)
  string(REGEX MATCH "^[a-z]+" layer ${header})
  cmake_path(GET header PARENT_PATH folder)
  if(MCTSNET_TORCH OR TARGET mctsnet::${layer})
    install(FILES ${header} DESTINATION include/mctsnet/${folder})
  endif()
endforeach()

include(CMakePackageConfigHelpers)
configure_file(cmake/mctsnetConfig.cmake.in mctsnetConfig.cmake @ONLY)
write_basic_package_version_file(mctsnetConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS ${MCTSNET_LAYERS} EXPORT mctsnetTargets ARCHIVE DESTINATION lib)
install(EXPORT mctsnetTargets NAMESPACE mctsnet:: DESTINATION lib/cmake/mctsnet)
install(FILES ${PROJECT_BINARY_DIR}/mctsnetConfig.cmake
              ${PROJECT_BINARY_DIR}/mctsnetConfigVersion.cmake cmake/linked_resources.cpp
        DESTINATION lib/cmake/mctsnet)

if(MCTSNET_TORCH)
  install(DIRECTORY configs DESTINATION share/mctsnet)
  install(DIRECTORY paper/labels paper/models paper/plans paper/results DESTINATION share/mctsnet/paper
          PATTERN *.lock EXCLUDE PATTERN *.tex EXCLUDE)
  install(FILES environment.yml DESTINATION share/mctsnet)
  # For the manual's links.
  foreach(folder IN ITEMS configs paper)
    install(CODE "file(CREATE_LINK ../../mctsnet/${folder}
                       \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/share/doc/mctsnet/${folder}\" SYMBOLIC)")
  endforeach()
  include(cmake/install_program.cmake)
endif()

set(CPACK_GENERATOR TGZ)
set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
include(CPack)
