#include "train/trainer.h"

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "core/interrupt.h"
#include "core/metrics_log.h"
#include "core/progress.h"
#include "core/ranks.h"
#include "train/shared_tower.h"
#include "train/stage_runner.h"

namespace mctsnet {
namespace {

/// A stage begins with the loss of a guess. One this many times greater is no bad patch.
constexpr double kExplosion = 100;

/// With the weights, the best weights and the optimiser, this is the whole state.
struct TrainingState {
  std::int64_t step = 0;
  std::size_t stage = 0;
  /// The steps that earlier stages took.
  std::int64_t stage_start = 0;
  std::int64_t metrics_bytes = 0;
  /// Of the best weights of this stage; negative before its first validation.
  double best_loss = -1;
  double best_accuracy = -1;
  /// The size of this stage's first loss, but at least 1; 0 before it.
  double first_loss = 0;

  bool has_best() const { return best_accuracy >= 0; }
};

void to_json(Json& json, const TrainingState& state) {
  json = {{"step", state.step},
          {"stage", state.stage},
          {"stage_start", state.stage_start},
          {"metrics_bytes", state.metrics_bytes},
          {"best_loss", state.best_loss},
          {"best_accuracy", state.best_accuracy},
          {"first_loss", state.first_loss}};
}

TrainingState read_state(const Config& config) {
  constexpr std::int64_t kMost = std::numeric_limits<std::int64_t>::max();
  return {.step = config["step"].wide_integer(0, kMost),
          .stage = static_cast<std::size_t>(config["stage"].integer(0, 1000)),
          .stage_start = config["stage_start"].wide_integer(0, kMost),
          .metrics_bytes = config["metrics_bytes"].wide_integer(0, kMost),
          .best_loss = config["best_loss"].number(-1e300, 1e300),
          .best_accuracy = config["best_accuracy"].number(-1, 2),
          .first_loss = config["first_loss"].number(0, 1e300)};
}

std::pair<Checkpoint, TrainingState> load_state(const Checkpoint& model, const GameSpec& spec,
                                                const TrainerSettings& settings,
                                                const std::filesystem::path& folder) {
  const std::string name = (folder / kCheckpointFile).string();
  Checkpoint checkpoint = load_checkpoint(name, spec);
  if (checkpoint.architecture != model.architecture) {
    throw InputError("{}: holds {}, but the config describes {}", name, checkpoint.architecture,
                     model.architecture);
  }
  const Config training = Config::from_json(parse_json(checkpoint.training, name), name);
  if (training["data"].text() != settings.data_identity) {
    throw InputError("positions: not those that {} was trained on, or not with that teacher", name);
  }
  const TrainingState state = read_state(training);
  if (state.step > settings.steps) {
    throw InputError("trainer.steps: {} is already at step {}", name, state.step);
  }
  return {std::move(checkpoint), state};
}

/// A checkpoint of 0.1.0 has none, and so its stage is measured from where it is resumed.
bool has_first_weights(const NamedTensors& stored) {
  return std::ranges::any_of(stored,
                             [](const auto& entry) { return entry.first.starts_with("first."); });
}

/// Each rank updates its own weights with the same gradient, which unlike processors may round
/// differently.
void check_ranks_agree(const NamedTensors& weights, std::int64_t step) {
  if (rank_count() == 1) return;
  const std::vector<float> values = to_vector<float>(flatten_tensors(weights));
  const std::string_view bytes(reinterpret_cast<const char*>(values.data()),
                               sizeof(float) * values.size());
  const std::string own = std::to_string(hash_bytes(bytes));
  if (on_any_rank(from_first_rank(own) != own)) {
    throw RunError(
        "step {}: the ranks' weights differ; they need the same config, build and kind of "
        "processor",
        step);
  }
}

class TrainingLoop {
 public:
  TrainingLoop(const std::vector<PlannedStage>& plan, TrainingData data,
               const TrainerSettings& settings, std::filesystem::path folder, ThreadPool& pool)
      : plan_(plan),
        model_(plan.back().model),
        data_(std::move(data)),
        settings_(settings),
        folder_(std::move(folder)),
        pool_(pool) {
    for (const auto& [name, weight] : model_.tensors) best_[name] = weight.detach().clone();
  }

  TrainingResult run() {
    if (has_checkpoint()) restore();
    if (settings_.shards % rank_count() != 0) {
      spdlog::warn("{} ranks cannot share trainer.shards={} evenly, so some will wait",
                   rank_count(), settings_.shards);
    }
    std::string earlier_metrics = MetricsLog::read(folder_, at_.metrics_bytes);
    std::optional<SharedTower> shared;
    if (settings_.shared_tower && at_.stage == 0) shared.emplace(*settings_.shared_tower);
    if (shared && shared->is_published()) {
      spdlog::info("another job has trained this tower");
      earlier_metrics = shared->copy_into(plan_.front().model, data_.game->spec());
      at_ = {.step = plan_.front().last_step};
    }

    MetricsLog metrics(folder_, earlier_metrics);
    bool finished = run_stage(plan_.at(at_.stage), metrics);
    if (finished && shared && !shared->is_published()) {
      shared->publish(plan_.front().model, MetricsLog::read(folder_, metrics.bytes()));
    }
    while (finished && at_.stage + 1 < plan_.size()) {
      at_ = {.step = at_.step, .stage = at_.stage + 1, .stage_start = at_.step};
      finished = run_stage(plan_[at_.stage], metrics);
    }
    if (!at_.has_best()) return {.step = at_.step, .finished = finished};
    return {at_.step, finished, at_.best_loss, at_.best_accuracy};
  }

 private:
  /// False if it paused.
  bool run_stage(const PlannedStage& planned, MetricsLog& metrics) {
    const Stage& stage = *planned.stage;
    StageRunner runner(stage, model_.tensors, settings_.shards, pool_);
    copy_tensors(model_.tensors, "", stage.remembered(), "the weights");
    if (restored_) {
      copy_tensors(*restored_, "optimizer.", runner.optimizer_state(), checkpoint_name());
      if (has_first_weights(*restored_))
        copy_tensors(*restored_, "first.", stage.remembered(), checkpoint_name());
      restored_.reset();
    }
    const std::int64_t steps = planned.last_step - at_.stage_start;
    Progress progress("training the " + stage.name(), steps, at_.step - at_.stage_start);

    const std::optional<double> good_enough = stage.settings().stop_at_loss;
    while (at_.step < planned.last_step) {
      if (good_enough && at_.has_best() && at_.best_loss <= *good_enough) break;
      const bool pauses = settings_.pause_at && at_.step >= *settings_.pause_at;
      const bool is_interrupted = on_any_rank(interrupt_requested()) || (!pauses && !feed());
      if (is_interrupted || pauses) {
        save(runner, metrics);
        spdlog::info("stopped at step {}; go on with resume={}", at_.step, folder_.string());
        if (is_interrupted) throw Interrupted();
        return false;
      }
      step(stage, runner, steps, metrics);
      progress.advance();
    }

    if (at_.has_best()) copy_tensors(best_, "", model_.tensors, "the best weights");
    if (!planned.own_file.empty()) save_checkpoint(folder_ / planned.own_file, planned.model);
    // Until the run ends, a model alone would pass for a result, and could not be resumed.
    if (has_checkpoint() || &planned == &plan_.back()) save_model();
    return true;
  }

  /// False if it was interrupted.
  bool feed() {
    try {
      if (data_.feed) data_.feed->before_step({at_.step, at_.stage}, data_.train, pool_);
      return true;
    } catch (const Interrupted&) {
      part_from_ranks();
      return false;
    }
  }

  void step(const Stage& stage, StageRunner& runner, std::int64_t steps, MetricsLog& metrics) {
    const std::int64_t stage_step = at_.step - at_.stage_start + 1;
    const bool checkpoints =
        stage_step == steps || (at_.step + 1) % settings_.checkpoint_every == 0;
    const bool is_logged = checkpoints || (at_.step + 1) % settings_.log_every == 0;
    // A step that is begun is finished, so that the checkpoint after it is whole.
    const InterruptsDeferred deferred;
    Json line{{"step", at_.step + 1}, {"stage", stage.name()}};
    try {
      line.update(runner.train(data_.train, stage_step, steps, settings_.seed, is_logged));
      refuse_explosion("loss", line["loss"]);
      if (checkpoints && data_.validation.size() > 0) line["validation"] = validate(runner);
    } catch (const RunError& error) {
      throw RunError("step {}: {}; the last checkpoint, if any, is untouched", at_.step + 1,
                     error.what());
    }
    ++at_.step;
    if (data_.feed) {
      data_.feed->after_step({at_.step, at_.stage}, progress_at(stage_step, steps), checkpoints,
                             line, pool_);
    }
    if (is_logged) metrics.write(line);
    if (checkpoints) {
      check_ranks_agree(model_.tensors, at_.step);
      save(runner, metrics);
    }
    if (line.contains("validation")) {
      spdlog::info("step {} ({}): validation loss {:.4f}, accuracy {:.2f}%", at_.step, stage.name(),
                   line["validation"]["loss"].get<double>(),
                   100 * line["validation"]["accuracy"].get<double>());
    }
  }

  void refuse_explosion(std::string_view name, double loss) {
    if (at_.first_loss == 0) at_.first_loss = std::max(std::abs(loss), 1.0);
    if (std::abs(loss) > kExplosion * at_.first_loss)
      throw RunError("the {} has exploded to {:.3g}; lower the learning rate", name, loss);
  }

  Json validate(const StageRunner& runner) {
    Json measures = runner.validate(data_.validation, settings_.seed);
    const double loss = measures["loss"];
    if (!std::isfinite(loss)) throw RunError("the validation loss is not finite");
    refuse_explosion("validation loss", loss);
    if (!at_.has_best() || loss < at_.best_loss || !settings_.keeps_best) {
      at_.best_loss = loss;
      at_.best_accuracy = measures["accuracy"];
      copy_tensors(model_.tensors, "", best_, "the weights");
    }
    return measures;
  }

  void save(const StageRunner& runner, const MetricsLog& metrics) {
    at_.metrics_bytes = metrics.bytes();
    Checkpoint checkpoint = model_;
    Json training = at_;
    training["data"] = settings_.data_identity;
    if (data_.feed) data_.feed->write_state(training["feed"]);
    checkpoint.training = training.dump();
    for (const auto& [name, weight] : best_) checkpoint.tensors["best." + name] = weight;
    for (const auto& [name, weight] : plan_[at_.stage].stage->remembered())
      checkpoint.tensors["first." + name] = weight;
    for (const auto& [name, moment] : runner.optimizer_state()) {
      checkpoint.tensors["optimizer." + name] = moment;
    }
    save_checkpoint(folder_ / kCheckpointFile, checkpoint);
    if (data_.feed) data_.feed->on_checkpoint(at_.step);
    save_model();
  }

  /// A search that has not begun to train is left out, so that nobody takes it for a trained one.
  /// A run of no steps at all asks for the whole model as it starts.
  void save_model() const {
    const bool is_untouched = at_.stage > 0 && at_.step == at_.stage_start && settings_.steps > 0;
    Checkpoint checkpoint = plan_[is_untouched ? at_.stage - 1 : at_.stage].model;
    if (at_.has_best()) {
      for (auto& [name, weight] : checkpoint.tensors) weight = best_.at(name);
    }
    save_checkpoint(folder_ / kModelFile, checkpoint);
  }

  void restore() {
    auto [checkpoint, state] = load_state(model_, data_.game->spec(), settings_, folder_);
    at_ = state;
    copy_tensors(checkpoint.tensors, "", model_.tensors, checkpoint_name());
    copy_tensors(checkpoint.tensors, "best.", best_, checkpoint_name());
    restored_ = std::move(checkpoint.tensors);
    if (settings_.pause_at && *settings_.pause_at <= at_.step) settings_.pause_at.reset();
    if (data_.feed) {
      data_.feed->restore(at_.step, Json::parse(checkpoint.training)["feed"], data_.train);
    }
    spdlog::info("going on from step {}", at_.step);
  }

  bool has_checkpoint() const { return std::filesystem::exists(folder_ / kCheckpointFile); }
  std::string checkpoint_name() const { return (folder_ / kCheckpointFile).string(); }

  const std::vector<PlannedStage>& plan_;
  const Checkpoint& model_;
  TrainingData data_;
  TrainerSettings settings_;
  std::filesystem::path folder_;
  ThreadPool& pool_;
  TrainingState at_;
  NamedTensors best_;
  /// Kept until its stage has an optimiser to put it in.
  std::optional<NamedTensors> restored_;
};

}  // namespace

void check_resumable(const Checkpoint& model, const GameSpec& spec, const TrainerSettings& settings,
                     const std::filesystem::path& folder) {
  MetricsLog::read(folder, load_state(model, spec, settings, folder).second.metrics_bytes);
}

TrainingResult train_in_stages(const std::vector<PlannedStage>& plan, TrainingData data,
                               const TrainerSettings& settings, const std::filesystem::path& folder,
                               ThreadPool& pool) {
  return TrainingLoop(plan, std::move(data), settings, folder, pool).run();
}

}  // namespace mctsnet
