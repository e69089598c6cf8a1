#include "games/sokoban/slc.h"

#include <algorithm>

#include <pugixml.hpp>

#include "games/rules.h"
#include "games/sokoban/board_text.h"

namespace mctsnet {

void read_slc(std::string_view text, const std::string& file, Records& records) {
  std::size_t counted = 0;
  std::ptrdiff_t line = 1;
  // Is asked in the file's order.
  const auto source_at = [&](std::ptrdiff_t offset) {
    const std::size_t end = std::clamp<std::size_t>(offset, counted, text.size());
    line += std::ranges::count(text.substr(counted, end - counted), '\n');
    counted = end;
    return fmt::format("{}:{}", file, line);
  };
  pugi::xml_document document;
  if (const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size()); !parsed)
    throw InputError("{}: bad XML: {}", source_at(parsed.offset), parsed.description());

  for (const pugi::xml_node collection :
       document.child("SokobanLevels").children("LevelCollection")) {
    for (const pugi::xml_node level : collection.children("Level")) {
      records.add(source_at(level.offset_debug()), [&] {
        SokobanBoardReader board;
        for (const pugi::xml_node row : level.children("L")) board.add_line(row.child_value());
        return PositionRecord{.line = Line::from(state_of(board.position())),
                              .title = level.attribute("Id").value()};
      });
    }
  }
}

}  // namespace mctsnet
