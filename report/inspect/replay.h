// A web page that replays searches of one position. Its markup, style and script are in page/.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "report/inspect/search_log.h"

namespace mctsnet {

struct NamedSearch {
  std::string name;
  SearchLog log;
};

/// HTML with nothing to fetch. The first search is the subject, and any other stands beside it.
std::string replay_page(const Game& game, const Line& line, std::span<const NamedSearch> searches,
                        const std::optional<Solution>& exact);

/// Throws InputError if a file is there that is no such page.
void check_replay_file(const std::filesystem::path& file);

}  // namespace mctsnet
