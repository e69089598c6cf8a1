#pragma once

#include <nlohmann/json_fwd.hpp>

namespace mctsnet {

/// JSON whose objects keep their order. Include <nlohmann/json.hpp> to look inside one.
using Json = nlohmann::ordered_json;

}  // namespace mctsnet
