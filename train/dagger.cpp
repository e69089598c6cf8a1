#include "train/dagger.h"

#include <unordered_set>
#include <utility>

#include <spdlog/spdlog.h>

#include "eval/arena.h"
#include "eval/openings.h"
#include "train/sampling.h"

namespace mctsnet {
namespace {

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
    const std::vector<Line> lines = reached_by(learners_.at(now.stage), rng, pool);
    Examples round(game_);
    Progress progress("labelling", std::ssize(lines));
    round.add(lines, Teacher(game_, settings_.teacher).label(lines, pool, &progress));
    round.save(file_of_step(folder_, now.step));
    train.add(round);
    spdlog::info("step {}: {} positions that the learner reached join the training set", now.step,
                 round.size());
  }

 private:
  std::vector<Line> reached_by(const AgentFactory& learner, Rng rng, ThreadPool& pool) const {
    constexpr int kGamesAtOnce = 64;
    const Game& game = *game_;
    std::vector<Line> lines;
    std::unordered_set<std::uint64_t> seen;
    for (bool finds_more = true; finds_more && std::ssize(lines) < settings_.positions;) {
      finds_more = false;
      const std::vector<Line> openings =
          random_openings(game, std::min(kGamesAtOnce, settings_.positions),
                          game.spec().landmarks.opening_plies, rng());
      for (const Line& played : play_alone(game, learner, openings, rng(), pool)) {
        Line line = played.rewound(game);
        for (const Action move : played.moves) {
          if (std::ssize(lines) < settings_.positions && game.mover(line.state) != kChance &&
              split_of(game, line.state) == Split::kTrain &&
              seen.insert(canonical_key(game, line.state)).second) {
            lines.push_back(line);
            finds_more = true;
          }
          line.play(game, move);
        }
      }
    }
    return lines;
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
