#include "core/schedule.h"

#include <cmath>
#include <numbers>

namespace mctsnet {

Schedule Schedule::read(const Config& config, double least, double most) {
  if (!config.is_map()) return constant(config.number(least, most));
  Schedule schedule{.start = config["start"].number(least, most),
                    .end = config["end"].number(least, most)};
  if (config.has("shape")) {
    schedule.shape =
        config["shape"].choice<Shape>({{"linear", Shape::kLinear}, {"cosine", Shape::kCosine}});
  }
  if (config.has("warmup")) schedule.warmup = config["warmup"].number(0, 1);
  return schedule;
}

double Schedule::at(double progress) const {
  const double way =
      shape == Shape::kLinear ? progress : (1 - std::cos(std::numbers::pi * progress)) / 2;
  return std::lerp(start, end, way) * (progress < warmup ? progress / warmup : 1);
}

}  // namespace mctsnet
