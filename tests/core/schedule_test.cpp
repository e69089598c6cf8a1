#include "core/schedule.h"

#include "tests/support/catch.h"
#include "tests/support/failure.h"

namespace mctsnet {
namespace {

Schedule schedule_of(const std::string& yaml) {
  return Schedule::read(Config::from_yaml("rate: " + yaml)["rate"], 0, 10);
}

TEST_CASE("a schedule is constant or linear or a cosine and may warm up") {
  CHECK(schedule_of("3").at(0.7) == 3);
  CHECK(schedule_of("{start: 8, end: 4}").at(0.25) == 7);
  CHECK(schedule_of("{start: 8, end: 0, shape: cosine}").at(1.0 / 3) == Approx(6));
  CHECK(schedule_of("{start: 8, end: 8, warmup: 0.5}").at(0.125) == 2);
  CHECK(schedule_of("{start: 8, end: 8, warmup: 0.5}").at(0.75) == 8);
}

TEST_CASE("both ends of a schedule are held to its range") {
  CHECK_THAT(failure_of([] { schedule_of("{start: 1, end: 11}"); }), contains("rate.end"));
  CHECK_THAT(failure_of([] { schedule_of("-1"); }), contains("from 0 to 10"));
}

}  // namespace
}  // namespace mctsnet
