#pragma once

#include <string_view>

#include "games/state.h"

namespace mctsnet {

/// For tables by the whole state, which may hold history that Game::key leaves out.
inline std::string_view bytes_of(StateView state) {
  return {reinterpret_cast<const char*>(state.data()), state.size()};
}

}  // namespace mctsnet
