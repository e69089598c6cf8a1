// Random play seldom meets the close positions that decide a real game, so these come from games
// between searches. The dear early ones may be read from a file, and games then go on from those.

#include <cmath>
#include <unordered_set>

#include <spdlog/spdlog.h>

#include "baselines/evaluators.h"
#include "baselines/puct.h"
#include "baselines/uct.h"
#include "core/shared_work.h"
#include "data/label_file.h"
#include "data/sources.h"

namespace mctsnet::detail {
namespace {

/// In games. Changing either of the first two changes the examples.
constexpr int kRoundSize = 256;
constexpr int kBarrenRoundsToGiveUp = 8;
constexpr int kSpanSize = 64;

class GameSource {
 public:
  explicit GameSource(const SplitOrder& order)
      : order_(order),
        game_(*order.game),
        settings_(order.settings),
        is_exam_(order.split != Split::kTrain),
        wanted_(settings_.size_of(order.split)),
        examples_(order.game) {}

  Examples make() {
    if (!settings_.label_file.empty()) take_given();
    Progress progress(fmt::format("labelling {} positions", split_name(order_.split)), wanted_,
                      examples_.size());
    for (int first = 0, fruitless = 0;
         examples_.size() < wanted_ && fruitless < kBarrenRoundsToGiveUp; first += kRoundSize) {
      const int before = examples_.size();
      for (const std::vector<Example>& of_game : play_round(first)) {
        for (const auto& [line, label] : of_game) offer(line, label);
      }
      progress.advance(examples_.size() - before);
      fruitless = examples_.size() > before ? 0 : fruitless + 1;
    }
    return std::move(examples_);
  }

 private:
  void take_given() {
    const Examples given = read_label_file(settings_.label_file, order_.game);
    for (int index = 0; index < given.size(); ++index) {
      const Line line = given.line(index);
      if (split_of(game_, line.state) != order_.split) continue;
      if (is_exam_ &&
          (line.ply() < settings_.first_exam_ply || line.ply() > settings_.last_exam_ply))
        continue;
      // The late game needs its share of a small training set too.
      if (is_exam_ || examples_.size() < wanted_ / 2) offer(line, given.label(index));
      if (!is_exam_ && line.ply() >= settings_.exact_from_ply - 4) beginnings_.push_back(line);
    }
  }

  void offer(const Line& line, const Label& label) {
    if (examples_.size() < wanted_ && (!is_exam_ || allows_error(game_, line.state, label)) &&
        seen_.insert(canonical_key(game_, line.state)).second) {
      examples_.add(line, label);
    }
  }

  std::vector<std::vector<Example>> play_round(int first) const {
    const Teacher teacher(order_.game, settings_.teacher());
    std::vector<std::vector<Example>> by_game(kRoundSize);
    fill_spans(order_.pool, by_game, kSpanSize, [&](Span span) {
      const std::unique_ptr<Solver> solver = solvers_for(order_.game, settings_.solver_limits)();
      for (int index = span.begin; index < span.end; ++index) {
        Rng rng(derive_seed(settings_.seed, split_name(order_.split),
                            {static_cast<std::uint64_t>(first + index)}));
        for (const Line& line : wanted_of(play(rng), rng)) {
          try {
            by_game[index].push_back({line, is_exam_ || line.ply() >= settings_.exact_from_ply
                                                ? label_of(solver->solve(line.state), game_.spec())
                                                : teacher.search(line.state)});
          } catch (const Unsolved& limit) {
            spdlog::warn("{}: {}; left out", line_text(game_, line), limit.what());
          }
        }
      }
    });
    return by_game;
  }

  /// Each position of a game, from the end of its opening on.
  std::vector<Line> play(Rng& rng) const {
    Line line{.state = game_.start()};
    if (beginnings_.empty()) {
      // An exam's players do their best, so only the openings make their games differ.
      const int least = is_exam_ ? game_.spec().landmarks.opening_plies : 0;
      for (int plies = least + rng.below(game_.spec().landmarks.opening_plies + 4 - least);
           plies > 0 && !game_.is_over(line.state); --plies) {
        line.play(game_, careful_action(game_, line.state, rng));
      }
    } else {
      line = beginnings_[rng.below(beginnings_.size())];
    }
    const TreeSearchSettings search{.budget = {.simulations = settings_.player_simulations},
                                    .temperature = is_exam_ ? 0 : 0.5,
                                    .proves_outcomes = true};
    const std::unique_ptr<Agent> player =
        settings_.teacher_network
            ? make_puct(order_.game, settings_.teacher_network,
                        {.search = search, .exploration = 1})
            : make_uct(order_.game, make_rollout_evaluator(order_.game), {.search = search});
    std::vector<Line> lines;
    while (!game_.is_over(line.state) && line.ply() <= settings_.last_exam_ply) {
      lines.push_back(line);
      Turns turn;
      turn.add(line.state, rng(), 0);
      line.play(game_, player->decide(turn).front().action);
    }
    return lines;
  }

  std::vector<Line> wanted_of(std::vector<Line> lines, Rng& rng) const {
    for (std::size_t index = lines.size(); !is_exam_ && index-- > 0;) {
      if (rng.uniform() < settings_.detours) lines.push_back(detour_from(game_, lines[index], rng));
    }
    std::erase_if(lines, [&](const Line& line) {
      return rng.uniform() >= share_kept(line.ply()) || game_.is_over(line.state) ||
             split_of(game_, line.state) != order_.split ||
             seen_.contains(canonical_key(game_, line.state));
    });
    return lines;
  }

  /// Training thins out the late game, whose positions are many and seldom hard.
  double share_kept(int ply) const {
    if (is_exam_) return ply >= settings_.first_exam_ply ? 1 : 0;
    if (ply < settings_.exact_from_ply)
      return settings_.label_file.empty() ? settings_.opening_share : 0;
    return std::min(std::pow(0.8, ply - (game_.spec().max_plies / 2) + 2), 1.0);
  }

  const SplitOrder& order_;
  const Game& game_;
  const DataSettings& settings_;
  bool is_exam_;
  int wanted_;
  Examples examples_;
  std::unordered_set<std::uint64_t> seen_;
  std::vector<Line> beginnings_;
};

}  // namespace

Examples from_games(const SplitOrder& order) { return GameSource(order).make(); }

}  // namespace mctsnet::detail
