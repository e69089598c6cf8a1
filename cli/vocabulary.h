// What may be overridden in a command's config, for help and completion.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/config/compose.h"

namespace mctsnet::cli {

struct Vocabulary {
  /// As they are typed, such as "agent@a" or "+experiment", each with its options.
  std::vector<std::pair<std::string, std::vector<std::string>>> groups;
  /// The scalars, the lists, and the maps that are written on one line.
  std::vector<Config> values;
};

Vocabulary vocabulary_of(const ConfigRequest& request);

}  // namespace mctsnet::cli
