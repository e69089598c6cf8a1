#include "games/sokoban/run_length.h"

#include <algorithm>

#include "core/error.h"

namespace mctsnet {
namespace {

constexpr int kMaxRunNesting = 8;

/// Consumes `text` up to the ')' that closes this depth, or to its end at depth 0.
std::string take_runs(std::string_view& text, std::size_t most_signs, int depth) {
  if (depth > kMaxRunNesting) {
    throw InputError("runs are nested more than {} deep", kMaxRunNesting);
  }
  std::string signs;
  while (!text.empty() && text.front() != ')') {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    std::size_t count = digits == 0 ? 1 : 0;
    for (const char digit : text.substr(0, digits)) {
      count = std::min((10 * count) + (digit - '0'), most_signs + 1);
    }
    if (count == 0) throw InputError("a run has the length 0");
    if (digits == text.size() || text[digits] == ')') {
      throw InputError("a run's length is followed by nothing to repeat");
    }
    const char letter = text[digits];
    text.remove_prefix(digits + 1);
    const std::string run =
        letter == '(' ? take_runs(text, most_signs, depth + 1) : std::string(1, letter);
    if (run.empty()) throw InputError("a pair of brackets is empty");
    if (signs.size() + (count * run.size()) > most_signs) {
      throw InputError("a line is longer than the limit of {} signs", most_signs);
    }
    for (; count > 0; --count) signs += run;
  }
  if (text.empty() != (depth == 0)) throw InputError("the brackets of a run do not match");
  if (depth > 0) text.remove_prefix(1);
  return signs;
}

}  // namespace

std::string expand_runs(std::string_view text, std::size_t most_signs) {
  return take_runs(text, most_signs, 0);
}

}  // namespace mctsnet
