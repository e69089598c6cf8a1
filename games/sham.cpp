#include "games/sham.h"

#include <utility>

#include "games/solver.h"

namespace mctsnet {
namespace {

class ShamGame final : public Game {
 public:
  explicit ShamGame(GamePtr real) : real_(std::move(real)) {}

  PlayerValues play(StateRef /*state*/, Action /*action*/) const override { return {}; }
  PlayerValues rollout(StateView /*state*/, Rng& /*rng*/) const override { return {}; }
  std::unique_ptr<Solver> own_solver(const SolverLimits& /*limits*/) const override {
    return nullptr;
  }

  const GameSpec& spec() const override { return real_->spec(); }
  State start() const override { return real_->start(); }
  State level(std::uint64_t seed) const override { return real_->level(seed); }
  bool is_solved(StateView state) const override { return real_->is_solved(state); }
  bool is_out_of_steps(StateView state) const override { return real_->is_out_of_steps(state); }
  const Notation* notation() const override { return real_->notation(); }
  bool is_over(StateView state) const override { return real_->is_over(state); }
  int mover(StateView state) const override { return real_->mover(state); }
  ActionList legal_actions(StateView state) const override { return real_->legal_actions(state); }
  double chance_probability(StateView state, Action outcome) const override {
    return real_->chance_probability(state, outcome);
  }
  void encode(const States& states, std::span<float> planes) const override {
    real_->encode(states, planes);
  }
  std::uint64_t key(StateView state) const override { return real_->key(state); }
  void transform(StateRef state, int symmetry) const override { real_->transform(state, symmetry); }
  Action transform_action(Action action, int symmetry) const override {
    return real_->transform_action(action, symmetry);
  }
  std::string action_text(StateView state, Action action) const override {
    return real_->action_text(state, action);
  }
  std::string draw(StateView state) const override { return real_->draw(state); }

 private:
  GamePtr real_;
};

}  // namespace

GamePtr make_sham(GamePtr game) { return std::make_shared<const ShamGame>(std::move(game)); }

}  // namespace mctsnet
