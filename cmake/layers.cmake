# mctsnet_layer(FOLDER USES target... [TORCH file...]) makes mctsnet::FOLDER from every source in
# FOLDER. TORCH names those that include LibTorch; one that is left out still builds, more slowly.
#
# A layer is linked whole, so that the linker keeps a file whose only effect is to register a
# part: a new backup rule needs no line here or anywhere else.
function(mctsnet_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;TORCH")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  set(target mctsnet_${folder})
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE ${MCTSNET_WARNINGS})
  target_link_libraries(${target} PUBLIC ${layer_USES})

  if(layer_TORCH)
    mctsnet_use_torch(${target})
    list(TRANSFORM layer_TORCH REPLACE ".+" "${PROJECT_SOURCE_DIR}/${folder}/\\0.cpp")
    list(REMOVE_ITEM sources ${layer_TORCH})
    set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                      SKIP_PRECOMPILE_HEADERS ON)
  endif()

  add_library(${target}_whole INTERFACE)
  target_link_libraries(${target}_whole INTERFACE $<LINK_LIBRARY:WHOLE_ARCHIVE,${target}>)
  add_library(mctsnet::${folder} ALIAS ${target}_whole)
endfunction()
