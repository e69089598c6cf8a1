#include "train/config/search_phases.h"

#include <cmath>

namespace mctsnet::detail {

std::vector<SearchPhase> read_search_phases(const Config& trainer, const SearchStageSettings& main,
                                            const Objective& objective, int tower_batch,
                                            std::int64_t first_step, std::int64_t last_step) {
  const auto share_of = [&](const char* name) {
    return trainer.has(name) ? trainer[name]["share"].number(0, 1) : 0;
  };
  const auto with_tower = [&](const char* name) {
    SearchStageSettings own = main;
    own.name = name;
    if (trainer.has(name))
      own.stage.learning_rate = Schedule::read(trainer[name]["learning_rate"], 0, 1e6);
    std::erase(own.frozen, "tower");
    return own;
  };
  if (share_of("warm_up") + share_of("end_to_end") > 1)
    throw InputError("trainer.warm_up.share={} and trainer.end_to_end.share={} make more than 1",
                     share_of("warm_up"), share_of("end_to_end"));
  const auto steps = static_cast<double>(last_step - first_step);
  // Rounded down, so that the shortest run has the main stage alone.
  const auto first_steps = static_cast<std::int64_t>(std::floor(share_of("warm_up") * steps));
  const auto last_steps = static_cast<std::int64_t>(std::floor(share_of("end_to_end") * steps));

  SearchStageSettings warm_up = with_tower("warm_up");
  warm_up.simulations = Schedule::constant(0);
  warm_up.stage.batch = tower_batch;
  warm_up.candidates = 1;
  warm_up.exact_only = false;
  warm_up.trace.tutor.reset();
  SearchStageSettings end_to_end = with_tower("end_to_end");
  end_to_end.simulations = Schedule::constant(main.simulations.end);
  Objective last = objective;
  last.tutor_weight = Schedule::constant(objective.tutor_weight.end);
  if (last.tutor_weight.end == 0) end_to_end.trace.tutor.reset();

  std::vector<SearchPhase> phases;
  if (first_steps > 0) phases.push_back({warm_up, objective, first_step + first_steps});
  phases.push_back({main, objective, last_step - last_steps});
  if (last_steps > 0) phases.push_back({end_to_end, last, last_step});
  return phases;
}

}  // namespace mctsnet::detail
