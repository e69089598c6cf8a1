// Joins the rules to their notation, and picks the smallest size class that holds the board.
#include <cmath>
#include <memory>
#include <utility>

#include "games/catalog.h"
#include "games/go/notation.h"
#include "games/go/other_rules.h"
#include "games/go/rules.h"
#include "games/rules.h"

namespace mctsnet::go {
namespace {

template <int MaxSize>
class RulesReferee final : public Referee {
 public:
  explicit RulesReferee(const Settings& settings) : rules_(settings) {}

  const Settings& settings() const override { return rules_.settings(); }
  State start() const override { return state_of(rules_.start()); }
  State set_up(const Diagram& shown) const override { return state_of(rules_.set_up(shown)); }
  Diagram diagram(StateView state) const override { return rules_.diagram(load(state)); }
  int mover(StateView state) const override { return rules_.mover(load(state)); }
  Ending ending(StateView state) const override { return rules_.ending(load(state)); }
  double margin(StateView state) const override { return rules_.margin(load(state)); }

  Verdict judge(StateView state, Action action) const override {
    return rules_.judge(load(state), action);
  }

  void play(StateRef state, Action action) const override {
    Position position = load(state);
    rules_.play(position, action);
    std::memcpy(state.data(), &position, sizeof position);
  }

 private:
  using Position = Go<MaxSize>::Position;

  static Position load(StateView state) { return position_of<Position>(state); }

  Go<MaxSize> rules_;
};

template <int MaxSize>
struct GoWithNotation : Go<MaxSize> {
  using Go<MaxSize>::Go;

  std::unique_ptr<Notation> notation() const {
    return make_notation(std::make_unique<RulesReferee<MaxSize>>(this->settings()));
  }

  GtpRules gtp_rules() const {
    const auto referee = std::make_shared<const RulesReferee<MaxSize>>(this->settings());
    // A fresh set-up also opens a game that was over, as the protocol has no end.
    const auto with_turn_of = [referee](StateView state, int player) {
      return afresh(*referee, state, player).state;
    };
    const auto score_text = [referee](StateView state, double komi) {
      return margin_text(referee->margin(state) + referee->settings().komi - komi);
    };
    const auto by_other_rules = [referee](StateView state, Action action) -> std::optional<State> {
      const Verdict verdict = referee->judge(state, action);
      if (verdict == Verdict::kSuperko) {
        State next = afresh(*referee, state, referee->mover(state)).state;
        referee->play(next, action);
        return next;
      }
      const std::optional<Line> next =
          verdict == Verdict::kSuicide ? after_suicide(*referee, state, action) : std::nullopt;
      return next ? std::optional(next->state) : std::nullopt;
    };
    return {this->settings().size, this->settings().komi, with_turn_of, score_text, by_other_rules};
  }
};

Settings read_settings(const Config& config) {
  constexpr int kMostPoints = kMaxSize * kMaxSize;
  const double komi = config["komi"].number(-kMostPoints, kMostPoints);
  if (std::fmod(komi, 0.5) != 0) config["komi"].fail("must be a multiple of 0.5");
  return {.size = config["size"].integer(kMinSize, kMaxSize),
          .komi = komi,
          .ko = config["ko"].choice<KoRule>(
              {{"superko", KoRule::kSuperko}, {"simple", KoRule::kSimple}})};
}

const bool registered = Games::add("go", [](const Config& config) {
  const Settings settings = read_settings(config);
  if (settings.size <= 9) return make_game(GoWithNotation<9>(settings));
  if (settings.size <= 13) return make_game(GoWithNotation<13>(settings));
  return make_game(GoWithNotation<kMaxSize>(settings));
});

}  // namespace
}  // namespace mctsnet::go
