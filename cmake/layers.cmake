# mctsnet_layer(NAME [FOLDER folder] [WITHOUT subfolder] [TORCH] USES target...) makes the library
# mctsnet::NAME from every source under the folder, by default the one called NAME.
#
# Headers cost a file far more than its own code does, so each folder is compiled as one unit, in
# which private names must differ. A layer is linked whole, so that the linker keeps a file whose
# only effect is to register a part: a new backup rule needs no line here or anywhere else.
function(mctsnet_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "TORCH" "FOLDER;WITHOUT" "USES")
  if(NOT layer_FOLDER)
    set(layer_FOLDER ${name})
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${layer_FOLDER}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  if(layer_WITHOUT)
    list(FILTER sources EXCLUDE REGEX "/${layer_FOLDER}/${layer_WITHOUT}/[^/]*$")
  endif()
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH parent)
    cmake_path(GET parent FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()

  set(target mctsnet_${name})
  add_library(${target} STATIC ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
                                             EXPORT_NAME ${name}_archive)
  target_compile_options(${target} PRIVATE ${MCTSNET_WARNINGS})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                                              $<INSTALL_INTERFACE:include/mctsnet>)
  target_link_libraries(${target} PUBLIC ${layer_USES})
  if(layer_TORCH)
    mctsnet_use_torch(${target})
  endif()

  add_library(${target}_whole INTERFACE)
  set_target_properties(${target}_whole PROPERTIES EXPORT_NAME ${name})
  target_link_libraries(${target}_whole
                        INTERFACE $<LINK_LIBRARY:WHOLE_ARCHIVE,$<TARGET_NAME:${target}>>)
  add_library(mctsnet::${name} ALIAS ${target}_whole)
  set(MCTSNET_LAYERS ${MCTSNET_LAYERS} ${target} ${target}_whole PARENT_SCOPE)
endfunction()
