#include "train/dagger.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include <spdlog/spdlog.h>

#include "core/shared_work.h"
#include "data/sampling.h"
#include "eval/arena.h"
#include "eval/openings.h"
#include "games/search_view.h"
#include "train/batch.h"

namespace mctsnet {
namespace {

/// Of the positions in a tree, which are much alike.
constexpr double kShareOfNodes = 0.3;
constexpr int kCandidateRoots = 6;
constexpr int kTreesAtOnce = 16;

/// Some turns of each tree, tree by tree.
std::vector<Line> nodes_searched(Agent& agent, const States& roots, Rng rng) {
  std::vector<Line> lines;
  Turns turns;
  for (int tree = 0; tree < roots.size(); ++tree) turns.add(roots[tree], rng(), tree);
  turns.watcher = [&](SearchView& view, int /*simulations*/) {
    if (!view.graph().searching().empty()) return;
    for (const NodeId root : view.forest().roots()) {
      for (const NodeId node : view.forest().nodes_under(root)) {
        if (view.forest().node(node).is_turn() && rng.uniform() < kShareOfNodes)
          lines.push_back(Line::from(copy_of(view.forest().state(node))));
      }
    }
  };
  agent.decide(turns);
  return lines;
}

class Dagger final : public Feed {
 public:
  Dagger(GamePtr game, std::vector<AgentFactory> learners, const DaggerSettings& settings,
         std::filesystem::path folder)
      : game_(std::move(game)),
        learners_(std::move(learners)),
        settings_(settings),
        folder_(std::move(folder)) {}

  void restore(std::int64_t step, const Json& /*state*/, Examples& train) override {
    for (std::int64_t earlier = settings_.every; earlier < step; earlier += settings_.every) {
      train.add(Examples::load(file_of_step(folder_, earlier), game_));
    }
  }

  void before_step(Moment now, Examples& train, ThreadPool& pool) override {
    if (now.step == 0 || now.step % settings_.every != 0) return;
    const Rng rng(derive_seed(settings_.seed, "dagger", {static_cast<std::uint64_t>(now.step)}));
    const std::vector<Line> lines = reached_by(learners_.at(now.stage), train, rng, pool);
    Examples round(game_);
    Progress progress("labelling", std::ssize(lines));
    round.add(lines, Teacher(game_, settings_.teacher).label(lines, pool, &progress));
    round.save(file_of_step(folder_, now.step));
    train.add(round);
    spdlog::info("step {}: {} positions that the learner reached join the training set", now.step,
                 round.size());
  }

 private:
  std::vector<Line> in_games(const AgentFactory& learner, Rng& rng, ThreadPool& pool) const {
    const Game& game = *game_;
    const int games = std::clamp(settings_.positions / 8, 4, 64);
    const std::vector<Line> openings =
        random_openings(game, games, game.spec().landmarks.opening_plies, rng());
    const std::vector<Line> played = play_every_seat(game, learner, openings, rng(), pool);
    std::vector<Line> lines;
    for (std::size_t index = 0; index < played.size(); ++index) {
      for (Line line = openings[index]; !game.is_over(line.state);
           line.play(game, played[index].moves[line.moves.size()])) {
        if (game.mover(line.state) != kChance) lines.push_back(line);
      }
    }
    return lines;
  }

  std::vector<Line> in_trees(const AgentFactory& learner, const Examples& train, Rng& rng,
                             ThreadPool& pool) const {
    std::vector<std::vector<Line>> by_batch(std::clamp(settings_.positions / 2000, 1, 32));
    const std::uint64_t seed = rng();
    fill_spans(pool, by_batch, 1, [&](Span span) {
      Rng own(derive_seed(seed, "trees", {static_cast<std::uint64_t>(span.begin)}));
      States roots;
      for (const Pick& pick : draw_furthest_picks(train, kTreesAtOnce, kCandidateRoots, own, false))
        roots.push_back(train.state(pick.example));
      by_batch[span.begin] = nodes_searched(*learner(), roots, own);
    });
    std::vector<Line> lines;
    for (std::vector<Line>& own : by_batch) std::ranges::move(own, std::back_inserter(lines));
    return lines;
  }

  std::vector<Line> reached_by(const AgentFactory& learner, const Examples& train, Rng rng,
                               ThreadPool& pool) const {
    std::vector<Line> lines;
    std::unordered_set<std::uint64_t> seen;
    for (bool finds_more = true; finds_more && std::ssize(lines) < settings_.positions;) {
      const std::size_t before = lines.size();
      for (Line& line : settings_.from_trees ? in_trees(learner, train, rng, pool)
                                             : in_games(learner, rng, pool)) {
        if (split_of(*game_, line.state) == Split::kTrain &&
            seen.insert(canonical_key(*game_, line.state)).second)
          lines.push_back(std::move(line));
      }
      finds_more = lines.size() > before;
    }
    // Any surplus goes at random. The order stays, since a solver remembers its last level.
    std::vector<Line> kept;
    for (std::size_t index = 0; index < lines.size(); ++index) {
      if (rng.below(lines.size() - index) < settings_.positions - std::ssize(kept)) {
        kept.push_back(std::move(lines[index]));
      }
    }
    return kept;
  }

  GamePtr game_;
  std::vector<AgentFactory> learners_;
  DaggerSettings settings_;
  std::filesystem::path folder_;
};

}  // namespace

std::unique_ptr<Feed> make_dagger(GamePtr game, std::vector<AgentFactory> learners,
                                  const DaggerSettings& settings,
                                  const std::filesystem::path& run_folder) {
  return std::make_unique<Dagger>(std::move(game), std::move(learners), settings,
                                  run_folder / "dagger");
}

}  // namespace mctsnet
