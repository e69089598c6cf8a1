#include "core/config/spelling.h"

#include <algorithm>
#include <numeric>

#include "core/strings.h"

namespace mctsnet {
namespace {

// Insertions, deletions, replacements and swaps of neighbours cost one each.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> two_above = row;
  for (std::size_t i = 1; i <= from.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (from[i - 1] != to[j - 1])});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string did_you_mean(std::string_view word, const std::vector<std::string>& known) {
  constexpr std::size_t kLongestWord = 200;  // The distance takes quadratic time.
  if (word.size() > kLongestWord) return "";

  const std::string typed = detail::lower_case(word);
  const std::string* nearest = nullptr;
  std::size_t least = word.size();
  for (const std::string& name : known) {
    if (name == word || name.size() > kLongestWord) continue;
    const std::size_t distance = edit_distance(typed, detail::lower_case(name));
    // One slip in three letters: beyond that it is another word.
    const std::size_t allowed = std::max<std::size_t>(1, std::max(word.size(), name.size()) / 3);
    if (distance <= allowed && distance < least) {
      nearest = &name;
      least = distance;
    }
  }
  return nearest ? "; did you mean '" + *nearest + "'?" : "";
}

}  // namespace mctsnet
