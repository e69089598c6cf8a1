#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/json.h"
#include "core/workplace.h"

namespace mctsnet {

/// `work(index)` for each of `keys`. In a sweep, the work of a key is done by just one job, and the
/// others take its result. An empty key is shared with nobody.
std::vector<Json> once_in_sweep(const Workplace& workplace, const std::vector<std::string>& keys,
                                const std::function<Json(std::size_t)>& work);

}  // namespace mctsnet
