#include "train/self_play.h"

#include <deque>
#include <utility>

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "core/files.h"
#include "core/ranks.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;

/// The latest `count` multiples of `every` that are below `step`, the oldest first.
std::vector<std::int64_t> latest_multiples(std::int64_t step, std::int64_t every, int count) {
  const std::int64_t passed = (step + every - 1) / every;
  std::vector<std::int64_t> steps;
  for (std::int64_t index = std::max<std::int64_t>(passed - count, 0); index < passed; ++index) {
    steps.push_back(index * every);
  }
  return steps;
}

/// Back from the oldest that is still needed, until there is none.
void remove_older(const fs::path& folder, std::int64_t step, std::int64_t every, int count) {
  const std::vector<std::int64_t> needed = latest_multiples(step, every, count);
  if (needed.empty()) return;
  std::error_code stays;  // It only takes up room.
  for (std::int64_t older = needed.front() - every;
       fs::remove(file_of_step(folder, older), stays);) {
    older -= every;
  }
}

class SelfPlay final : public Feed {
 public:
  SelfPlay(GamePtr game, std::vector<Learner> learners, SelfPlaySettings settings, fs::path folder)
      : game_(std::move(game)),
        learners_(std::move(learners)),
        settings_(std::move(settings)),
        folder_(std::move(folder)) {}

  void restore(std::int64_t step, const Json& state, Examples& train) override {
    ledger_ = {step, state.at("environment_steps"), state.at("network_passes"),
               state.at("seconds")};
    stage_ = state.value("stage", stage_);
    first_round_ = state.value("first_round", first_round_);
    for (const std::int64_t earlier :
         latest_multiples(step, settings_.steps_a_round, settings_.rounds_kept)) {
      if (earlier < first_round_) continue;
      rounds_.push_back(Examples::load(file_of_step(folder_ / "rounds", earlier), game_));
    }
    train = buffer();
  }

  void before_step(Moment now, Examples& train, ThreadPool& pool) override {
    watch_ = Stopwatch();
    if (now.step % settings_.steps_a_round != 0) return;
    Rng rng(derive_seed(settings_.seed, "round", {static_cast<std::uint64_t>(now.step)}));
    Participants participants = learners_.at(now.stage).participants;
    participants.opponent = draw_opponent(now, rng);
    const PlayedRound played = act(*game_, participants, settings_.actor, rng(), pool);
    Examples round = (settings_.on_policy ? policy_gradient_examples : search_examples)(
        game_, played.episodes, settings_.returns);
    if (round.size() == 0) throw RunError("the learner had no turn; raise trainer.round.games");
    round.save(file_of_step(folder_ / "rounds", now.step));

    ledger_.environment_steps += played.environment_steps;
    ledger_.network_passes += played.network_passes;
    if (std::exchange(stage_, now.stage) != now.stage) {  // Another teacher labels from here on.
      first_round_ = now.step;
      rounds_.clear();
    }
    rounds_.push_back(std::move(round));
    if (std::ssize(rounds_) > settings_.rounds_kept) rounds_.pop_front();
    train = buffer();
  }

  void after_step(Moment now, double progress, bool checkpoints, Json& line,
                  ThreadPool& pool) override {
    const Learner& learner = learners_.at(now.stage);
    const TrainingCost cost = learner.cost_of_step(progress);
    ledger_.environment_steps += cost.environment_steps;
    ledger_.network_passes += cost.network_passes;
    ledger_.seconds += watch_.seconds();
    line["cost"] = cost_so_far();
    if (!checkpoints) return;

    fs::path snapshot = file_of_step(folder_ / "snapshots", now.step);
    learner.save(snapshot);
    Json facts{{"step", now.step}};
    facts.update(line["cost"]);
    write_file(snapshot.replace_extension(".json"), json_text(facts) + '\n');
    if (settings_.ladder.simulations.empty()) return;
    line["ladder"] = settings_.ladder.climb(game_, learner.rated, pool);
    std::string scores;
    for (const auto& [rung, score] : line["ladder"].items()) {
      scores += fmt::format(" {} {:.2f}", rung, score.get<double>());
    }
    spdlog::info("step {}: ladder scores of {}:{}", now.step, learner.rated_name, scores);
  }

  void write_state(Json& state) const override {
    state = cost_so_far();
    state.update({{"stage", stage_}, {"first_round", first_round_}});
  }

  void on_checkpoint(std::int64_t step) const override {
    on_first_rank([&] {
      remove_older(folder_ / "rounds", step, settings_.steps_a_round, settings_.rounds_kept);
      remove_older(folder_ / "pool", step, steps_between_opponents(), settings_.opponents.size);
    });
  }

 private:
  Json cost_so_far() const {
    return {{"environment_steps", ledger_.environment_steps},
            {"network_passes", ledger_.network_passes},
            {"seconds", ledger_.seconds}};
  }

  Examples buffer() const {
    Examples all(game_);
    for (const Examples& round : rounds_) all.add(round);
    return all;
  }

  std::int64_t steps_between_opponents() const {
    return settings_.opponents.rounds_between * settings_.steps_a_round;
  }

  AgentFactory draw_opponent(Moment now, Rng& rng) const {
    const OpponentPool& opponents = settings_.opponents;
    if (opponents.size == 0) return nullptr;
    const std::vector<std::int64_t> ring =
        latest_multiples(now.step + 1, steps_between_opponents(), opponents.size);
    if (ring.back() == now.step)
      learners_.at(now.stage).save(file_of_step(folder_ / "pool", now.step));
    return opponents.load(file_of_step(folder_ / "pool", ring[rng.below(ring.size())]));
  }

  GamePtr game_;
  std::vector<Learner> learners_;
  SelfPlaySettings settings_;
  fs::path folder_;
  std::deque<Examples> rounds_;
  /// The stage that played the latest round, and the step of its first.
  std::size_t stage_ = 0;
  std::int64_t first_round_ = 0;
  TrainingCost ledger_;
  Stopwatch watch_;
};

}  // namespace

std::unique_ptr<Feed> make_self_play(GamePtr game, std::vector<Learner> learners,
                                     SelfPlaySettings settings, fs::path run_folder) {
  return std::make_unique<SelfPlay>(std::move(game), std::move(learners), std::move(settings),
                                    std::move(run_folder));
}

}  // namespace mctsnet
