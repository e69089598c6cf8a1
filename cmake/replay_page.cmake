# The replay page's files, as strings in a header, so that the program needs none of them to run.
block()
  set(folder ${PROJECT_SOURCE_DIR}/report/inspect/page)
  file(GLOB page_files CONFIGURE_DEPENDS ${folder}/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
  file(READ ${folder}/replay.html markup)
  file(READ ${folder}/replay.css style)
  foreach(part model layout tree node path readout timeline controls) # Each uses those before it.
    file(READ ${folder}/${part}.js text)
    string(APPEND script "${text}")
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/mctsnet_replay_page.h CONTENT [[
#pragma once
inline constexpr const char* kReplayMarkup = R"page(@markup@)page";
inline constexpr const char* kReplayStyle = R"page(@style@)page";
inline constexpr const char* kReplayScript = R"page(@script@)page";
]] @ONLY)
endblock()
target_include_directories(mctsnet_report SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)
