#include "train/dagger.h"

#include <unordered_set>
#include <utility>

#include <spdlog/spdlog.h>

#include "eval/arena.h"
#include "eval/openings.h"
#include "train/sampling.h"

namespace mctsnet {

Dagger::Dagger(GamePtr game, const DaggerSettings& settings, std::filesystem::path run_folder)
    : game_(std::move(game)), settings_(settings), run_folder_(std::move(run_folder)) {}

void Dagger::restore(std::int64_t step, Examples& train) const {
  for (std::int64_t earlier = settings_.every; earlier < step; earlier += settings_.every) {
    train.add(Examples::load(round_file(earlier), game_));
  }
}

void Dagger::extend(std::int64_t step, const AgentFactory& learner, std::uint64_t seed,
                    Examples& train, ThreadPool& pool) const {
  if (step == 0 || step % settings_.every != 0) return;
  const Rng rng(derive_seed(seed, "dagger", {static_cast<std::uint64_t>(step)}));
  const std::vector<Line> lines = reached_by(learner, rng, pool);
  Examples round(game_);
  Progress progress("labelling", std::ssize(lines));
  round.add(lines, Teacher(game_, settings_.teacher).label(lines, pool, &progress));
  round.save(round_file(step));
  train.add(round);
  spdlog::info("step {}: {} positions that the learner reached join the training set", step,
               round.size());
}

std::filesystem::path Dagger::round_file(std::int64_t step) const {
  return run_folder_ / "dagger" / fmt::format("step-{}.safetensors", step);
}

std::vector<Line> Dagger::reached_by(const AgentFactory& learner, Rng rng, ThreadPool& pool) const {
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

}  // namespace mctsnet
