# mctsnet_layer(FOLDER [TORCH] USES target...) makes mctsnet::FOLDER from every source in FOLDER.
#
# A layer is a set of objects, not an archive, so that the linker keeps a file whose only effect
# is to register a part: a new backup rule needs no line here or anywhere else.
function(mctsnet_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "TORCH" "" "USES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  if(NOT sources) # TEMP
    add_library(mctsnet_${folder} INTERFACE) # TEMP
    add_library(mctsnet::${folder} ALIAS mctsnet_${folder}) # TEMP
    return() # TEMP
  endif() # TEMP
  set(target mctsnet_${folder})
  add_library(${target} OBJECT ${sources})
  add_library(mctsnet::${folder} ALIAS ${target})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE ${MCTSNET_WARNINGS})
  target_link_libraries(${target} PUBLIC ${layer_USES} INTERFACE $<TARGET_OBJECTS:${target}>)
  if(layer_TORCH)
    mctsnet_use_torch(${target})
  endif()
endfunction()
