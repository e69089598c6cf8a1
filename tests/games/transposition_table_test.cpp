#include "games/transposition_table.h"

#include <cstdint>

#include "tests/support/catch.h"

namespace mctsnet {
namespace {

struct Number {
  int value = 0;

  bool operator==(const Number&) const = default;
  std::uint64_t hash() const { return value; }
};

TEST_CASE("a transposition table grows within its limit and is never wrong") {
  constexpr int kKeys = 200'000;
  const SolverLimits limits{.megabytes = 1};
  TranspositionTable<Number, int> table(limits);
  CHECK_FALSE(table.find({0}).has_value());

  for (int key = 0; key < 5000; ++key) table.store({key}, -key);
  CHECK(table.find({1}) == -1);

  for (int key = 5000; key < kKeys; ++key) table.store({key}, -key);
  CHECK(table.bytes() <= limits.bytes());
  CHECK_FALSE(table.find({1}).has_value());
  CHECK(table.find({kKeys - 1}) == 1 - kKeys);
}

}  // namespace
}  // namespace mctsnet
