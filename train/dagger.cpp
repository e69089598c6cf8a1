#include "train/dagger.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include <spdlog/spdlog.h>

#include "data/sampling.h"
#include "eval/arena.h"
#include "eval/openings.h"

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
  static std::vector<Line> some_lines(const Examples& train, int count, Rng rng) {
    std::vector<Line> lines(count);
    for (Line& line : lines) line = train.line(static_cast<int>(rng.below(train.size())));
    return lines;
  }

  std::vector<Line> reached_by(const AgentFactory& learner, const Examples& train, Rng rng,
                               ThreadPool& pool) const {
    const Game& game = *game_;
    const int games_at_once = std::clamp(settings_.positions / 8, 4, 64);
    std::vector<Line> lines;
    std::unordered_set<std::uint64_t> seen;
    for (bool finds_more = true; finds_more && std::ssize(lines) < settings_.positions;) {
      const std::size_t before = lines.size();
      const std::vector<Line> openings =
          settings_.starts_at_examples
              ? some_lines(train, games_at_once, Rng(rng()))
              : random_openings(game, games_at_once, game.spec().landmarks.opening_plies, rng());
      const std::vector<Line> played = play_every_seat(game, learner, openings, rng(), pool);
      for (std::size_t index = 0; index < played.size(); ++index) {
        for (Line line = openings[index]; !game.is_over(line.state);
             line.play(game, played[index].moves[line.moves.size()])) {
          if (game.mover(line.state) != kChance && split_of(game, line.state) == Split::kTrain &&
              seen.insert(canonical_key(game, line.state)).second) {
            lines.push_back(line);
          }
        }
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
