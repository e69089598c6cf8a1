# The book as a string in a header, so that the solver needs no file.
block()
  set(file ${PROJECT_SOURCE_DIR}/games/connect4/book-7x6.txt)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} book)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/mctsnet_connect4_book.h CONTENT [[
#pragma once
inline constexpr const char* kConnectFourBook = R"(@book@)";
]] @ONLY)
endblock()
target_include_directories(mctsnet_games SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)
