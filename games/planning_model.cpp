#include "games/planning_model.h"

#include <utility>

namespace mctsnet {
namespace {

class PerceivingAgent final : public Agent {
 public:
  PerceivingAgent(PlanningModel model, std::unique_ptr<Agent> planner)
      : model_(std::move(model)), planner_(std::move(planner)) {}

 private:
  std::vector<Decision> choose(const Turns& turns) override {
    return planner_->decide({.positions = model_.perceived(turns.positions),
                             .seeds = turns.seeds,
                             .games = turns.games,
                             .lines = turns.lines,
                             .watcher = turns.watcher});
  }

  PlanningModel model_;
  std::unique_ptr<Agent> planner_;
};

}  // namespace

States PlanningModel::perceived(const States& real) const {
  if (!perceive) return real;
  States seen;
  for (int index = 0; index < real.size(); ++index) seen.push_back(perceive(real[index]));
  return seen;
}

std::unique_ptr<Agent> plan_in(const PlanningModel& model, std::unique_ptr<Agent> planner) {
  if (!model.perceive) return planner;
  return std::make_unique<PerceivingAgent>(model, std::move(planner));
}

}  // namespace mctsnet
