// A little seeded fuzzing, which needs no libFuzzer.
#include "core/random.h"
#include "tests/fuzz/targets.h"
#include "tests/support/catch.h"

namespace mctsnet::fuzz {
namespace {

std::string mutated(std::string bytes, const std::string& donor, Rng& rng) {
  const auto place_in = [&](const std::string& text) { return rng.below(std::ssize(text) + 1); };
  for (int edits = 1 + rng.below(3); edits > 0; --edits) {
    const std::string put = rng.below(2) == 0 ? donor.substr(place_in(donor), rng.below(8))
                                              : std::string(1, static_cast<char>(rng()));
    const int place = place_in(bytes);
    bytes.replace(place, rng.below(3), put);
  }
  return bytes;
}

TEST_CASE("each parser reads its seeds, and reads or refuses their mutations") {
  for (const auto& [name, target] : targets()) {
    Rng rng(1);
    for (const std::string& seed : target.seeds) {
      INFO(name << ": " << seed);
      REQUIRE(target.accepts(seed));
      for (int round = 0; round < 60; ++round) {
        const std::string bytes = mutated(seed, target.seeds.back(), rng);
        INFO(bytes);
        REQUIRE_NOTHROW(target.accepts(bytes));
      }
    }
  }
}

}  // namespace
}  // namespace mctsnet::fuzz
