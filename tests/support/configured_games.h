// Games as `game=NAME game.KEY=VALUE` would make them.
#pragma once

#include <filesystem>
#include <string>

#include "core/files.h"
#include "games/catalog.h"

namespace mctsnet {

inline Config source_yaml(const std::string& path) {
  return Config::from_yaml(
      read_text_file(fmt::format("{}/{}", MCTSNET_SOURCE_DIR, path), std::size_t{1} << 16));
}

inline Config default_game_config(const std::string& name) {
  const std::string example = fmt::format("examples/{}/", name);
  const bool is_example =
      std::filesystem::exists(std::filesystem::path(MCTSNET_SOURCE_DIR) / example);
  return source_yaml(fmt::format("{}configs/game/{}.yaml", is_example ? example : "", name));
}

inline GamePtr configured_game(const std::string& name, const Config& changes) {
  Config config = default_game_config(name);
  for (const auto& [key, value] : changes.entries()) config = config.with(key, value);
  return Games::make(config);
}

/// Such as `configured_game("go", "{size: 5}")`.
inline GamePtr configured_game(const std::string& name, const std::string& changes = "{}") {
  return configured_game(name, Config::from_yaml(changes));
}

}  // namespace mctsnet
