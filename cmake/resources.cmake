# Whoever links the library compiles one small file, which says where the configs and the models
# were then. The library itself cannot know: it may have been installed, or moved, since its build.
set(is_no_archive $<NOT:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,STATIC_LIBRARY>>)
target_sources(mctsnet_experiments_whole INTERFACE
  $<BUILD_INTERFACE:$<${is_no_archive}:${PROJECT_SOURCE_DIR}/cmake/linked_resources.cpp>>
  $<INSTALL_INTERFACE:$<${is_no_archive}:$<INSTALL_PREFIX>/lib/cmake/mctsnet/linked_resources.cpp>>)
target_compile_definitions(mctsnet_experiments_whole INTERFACE
  $<BUILD_INTERFACE:MCTSNET_RESOURCES="${PROJECT_SOURCE_DIR}">
  $<INSTALL_INTERFACE:MCTSNET_RESOURCES="$<INSTALL_PREFIX>/share/mctsnet">)
