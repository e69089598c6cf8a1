#include "core/config/limits.h"

#include "core/error.h"

namespace mctsnet::detail {

void check_depth(std::size_t depth, std::string_view where) {
  if (depth > kMaxDepth) {
    throw InputError("{}: nested deeper than the limit of {} levels", where, kMaxDepth);
  }
}

void Budget::spend(const ConfigNode& node, std::size_t depth, std::string_view where) {
  check_depth(depth, where);
  if (++values_ > kMaxValues) {
    throw InputError("{}: the config expands beyond the limit of {} values", where, kMaxValues);
  }
  bytes_ += node.name.size() + node.text.size();
  if (bytes_ > kMaxTextBytes) {
    throw InputError("{}: the config expands beyond the limit of {} bytes", where, kMaxTextBytes);
  }
  for (const ConfigNode& child : node.children) spend(child, depth + 1, where);
}

}  // namespace mctsnet::detail
