#include "mctsnet/tally_rule.h"

#include <cmath>

#include "mctsnet/facts.h"

namespace mctsnet::detail {

void TallyRule::begin(const PlayerValues& values, float* row) const {
  for (int seat = 0; seat < shapes_.players; ++seat)
    row[mean_offset() + seat] = row[latest_offset() + seat] =
        (1 / shapes_.max_return) * values[seat];
}

void TallyRule::back_up(const float* parent, const float* message, float* updated) const {
  const float* const transition = message + shapes_.memory.size();
  const float share = transition[shapes_.transition_size() + kTwoOverParentVisits] / 2;
  for (int seat = 0; seat < shapes_.players; ++seat) {
    const float latest = worth_above(message + latest_offset(), transition, seat);
    updated[mean_offset() + seat] = std::lerp(parent[mean_offset() + seat], latest, share);
    updated[latest_offset() + seat] = latest;
  }
}

float TallyRule::advantage(const float* parent, const float* message) const {
  return worth_above(message + mean_offset(), message + shapes_.memory.size(), 0) -
         parent[mean_offset()];
}

float TallyRule::worth_above(const float* values, const float* transition, int seat) const {
  const int players = shapes_.players;
  float turned = 0;
  for (int seats = 0; seats < players; ++seats) {
    turned += transition[shapes_.transition_seats_offset() + seats] *
              values[(seat - seats + players) % players];
  }
  const float goes_on = 1 - transition[shapes_.transition_end_offset()];
  return (transition[seat] / shapes_.max_return) + (shapes_.discount * goes_on * turned);
}

}  // namespace mctsnet::detail
