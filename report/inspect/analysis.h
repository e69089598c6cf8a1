// An agent's view of one position beside the truth, for people and for programs.
#pragma once

#include <optional>
#include <string>

#include "core/json.h"
#include "report/inspect/search_log.h"

namespace mctsnet {

struct Analysis {
  const Game& game;
  const Line& line;
  const SearchLog& log;
  const std::optional<Solution>& exact;

  Json json() const;
  /// The board, a row for each move, and a row for each change of choice.
  std::string text() const;
};

}  // namespace mctsnet
