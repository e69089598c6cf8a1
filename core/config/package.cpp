#include "core/config/package.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/config/limits.h"
#include "core/error.h"
#include "core/strings.h"

namespace mctsnet::detail {
namespace {

std::string dotted(std::string group) {
  std::ranges::replace(group, '/', '.');
  return group;
}

}  // namespace

Place place_of(const Default& entry, const Place& parent,
               const std::optional<std::string>& header) {
  const bool absolute = entry.group.starts_with('/');
  const std::string path = entry.group.substr(absolute ? 1 : 0);
  const bool use_header = header && !entry.package;
  const std::string package = use_header ? *header : entry.package.value_or(dotted(path));

  Place place{.group = absolute ? path : join(parent.group, '/', path),
              .package = use_header ? "" : parent.package};
  const std::vector<std::string> words = split(package, '.');
  check_depth(words.size(), entry.origin);
  for (const std::string& word : words) {
    if (word.empty() || word == "_group_" || word == "_name_") {
      throw InputError("{}: the package '{}' is not supported; name its keys in full", entry.origin,
                       excerpt(package));
    }
    if (word == "_global_") {
      place.package.clear();
    } else if (word != "_here_") {
      place.package = join(place.package, '.', word);
    }
  }
  return place;
}

std::string choice_key(const Place& place) {
  if (place.package == dotted(place.group)) return place.group;
  return place.group + '@' + (place.package.empty() ? "_global_" : place.package);
}

ConfigNode nest(ConfigNode values, const std::string& package) {
  ConfigNode root;
  ConfigNode* inner = &root;
  for (const std::string& key : split(package, '.')) {
    inner->assign({.kind = Kind::Map, .origin = values.origin});
    inner = &inner->set(key, {});
  }
  inner->assign(std::move(values));
  return root;
}

}  // namespace mctsnet::detail
