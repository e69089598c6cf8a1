// A model with the trainer's loss and data, for training loops that are written in Python.

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "agents/agents.h"
#include "core/files.h"
#include "core/interrupt.h"
#include "core/model_file.h"
#include "core/resources.h"
#include "data/data_sets.h"
#include "data/keys.h"
#include "eval/keys.h"
#include "games/catalog.h"
#include "jobs/composition.h"
#include "mctsnet/packed_check.h"
#include "nets/hardware.h"
#include "python/bridge.h"
#include "python/position.h"
#include "train/batch.h"
#include "train/config/keys.h"

namespace mctsnet::python {
namespace {

constexpr int kMostTracedSimulations = 10'000;

class InterruptiblePaths final : public PathChooser {
 public:
  explicit InterruptiblePaths(std::span<const std::uint64_t> seeds) : paths_(seeds) {}

  int choose(int tree, std::span<const double> log_probabilities, bool by_chance) override {
    stop_if_interrupted();
    return paths_.choose(tree, log_probabilities, by_chance);
  }

 private:
  SampledPaths paths_;
};

/// The example's moves through its symmetry, if they lead to `seen`.
Line line_to(StateView seen, const Examples& examples, const Pick& pick) {
  const Game& game = examples.game();
  const Line stored = examples.line(pick.example);
  Line line{.state = game.start()};
  for (const Action move : stored.moves) {
    const Action turned =
        game.mover(line.state) == kChance ? move : game.transform_action(move, pick.symmetry);
    if (!game.legal_actions(line.state).contains(turned)) break;
    line.play(game, turned);
  }
  return game.key(line.state) == game.key(seen) ? line : Line::from(copy_of(seen));
}

class Learner {
 public:
  /// From the config of `train`, with fresh weights unless `agent.checkpoint` is given.
  explicit Learner(const Config& config)
      : config_(config),
        hardware_(chosen_hardware(config)),
        game_(Games::make(config["game"])),
        recipe_(read_agent(config["agent"], game_)),
        model_(first_model()),
        objective_(detail::read_objective(config["trainer"], game_->spec())),
        settings_(detail::read_trace_settings(config["agent"], config["trainer"])),
        weights_(model_.weights()) {
    if (model_.search()) {
      const PlanningModel& planning = recipe_.planning_model;
      objective_.attach(model_.search()->shapes, planning.perceive ? nullptr : game_);
      if (recipe_.inference != Inference::kTorch) pack_ = search_packer(model_, planning.game);
      settings_.detach_policy_inputs = objective_.estimator->detaches_policy_inputs();
    }
    objective_.loss->to(torch::Device(hardware_.device));
    objective_.estimator->to(torch::Device(hardware_.device));
    if (!config["agent"]["checkpoint"].is_null()) load_objective();
    weights_.merge(objective_.weights());
    for (const auto& [name, weight] : weights_) layouts_[name] = layout_of(weight);
    for (const char* section : {"loss", "estimator"}) config["trainer"][section].reject_unread();
  }

  const NamedTensors& weights() const { return weights_; }

  TowerOutput tower(const std::vector<Position>& positions) const {
    const States states = turns_in(positions, *game_);
    return on_device([&] { return model_.tower()->forward(*game_, states); });
  }

  /// With a seed for each tree.
  Trace search(const std::vector<Position>& positions, std::optional<int> simulations,
               const std::vector<std::uint64_t>& seeds) const {
    if (!model_.search()) throw InputError("this model is a tower alone, with no learned search");
    const States roots = turns_in(positions, *game_);
    TraceSettings settings = settings_;
    settings.simulations = simulations.value_or(recipe_.budget->simulations);
    if (settings.simulations < 0 || settings.simulations > kMostTracedSimulations)
      throw InputError("simulations: must be 0 to {}", kMostTracedSimulations);
    if (std::ssize(seeds) != roots.size()) throw InputError("each position needs one seed");
    return on_device([&] {
      if (pack_) settings.packed = pack_();
      InterruptiblePaths paths(seeds);
      const PlanningModel& planning = recipe_.planning_model;
      return trace_search(*model_.search(), *planning.game, planning.perceived(roots), paths,
                          settings);
    });
  }

  Objective::Terms loss(const Trace& trace, const Targets& targets, double progress) const {
    if (!model_.search()) throw InputError("this model is a tower alone, with no learned search");
    if (std::isnan(progress) || progress < 0 || progress > 1)
      throw InputError("progress: must be 0 to 1");
    check_shapes(targets, trace.answers.log_policy.size(1));
    return on_device([&] { return objective_(trace, targets, progress); });
  }

  Tensor tower_loss(const TowerOutput& output, const Targets& targets) const {
    check_shapes(targets, output.legal.size(0));
    return on_device(
        [&] { return (*objective_.loss)(Answers::from(output, game_->spec()), targets).mean(); });
  }

  /// The states, their targets and their seeds, as one shard of the trainer's `step` draws them.
  py::tuple sample(int count, std::uint64_t step, const std::string& split_text) {
    if (count < 1 || count > kMaxBatch) throw InputError("count: must be 1 to {}", kMaxBatch);
    if (Callback::is_running()) throw InputError("data cannot be drawn from a game or a part");
    const auto split =
        Config::from_json({{"split", split_text}}, "sample()")["split"].choice<Split>(
            {{"train", Split::kTrain}, {"validation", Split::kValidation}, {"test", Split::kTest}});
    Rng rng(derive_seed(read_seed(config_["seed"]), "search", {step, 0}));
    std::vector<Position> positions;
    const Targets targets = on_device([&] {
      std::vector<Pick> picks;
      const StageSettings stage = detail::read_tower_stage(config_, 1);
      const bool exact_only = config_["trainer"]["search"]["exact_only"].boolean();
      for (const Pick& pick : (exact_only ? draw_exact_picks : draw_picks)(examples(split), count,
                                                                           rng, stage.symmetries))
        picks.insert(picks.end(), objective_.estimator->searches_per_root(), pick);
      const Batch batch = make_batch(examples(split), picks, model_.tower()->options());
      for (int row = 0; const Pick& pick : picks)
        positions.push_back({game_, line_to(batch.positions[row++], examples(split), pick)});
      return batch.targets;
    });
    std::vector<std::uint64_t> seeds(positions.size());
    std::ranges::generate(seeds, std::ref(rng));
    return py::make_tuple(positions, targets, seeds);
  }

  void save(const std::filesystem::path& file) const {
    on_device([&] {
      refuse_other_file(file, "architecture", "a model");
      Checkpoint checkpoint = model_.to_checkpoint();
      checkpoint.tensors = weights_;
      // They were tuned for the weights as they were.
      if (!torch::equal(first_weights_, flatten_tensors(model_.weights())))
        checkpoint.tuned.clear();
      save_checkpoint(file, checkpoint);
      return true;
    });
  }

 private:
  static Hardware chosen_hardware(const Config& config) {
    use_hardware(read_hardware(config));
    return hardware();
  }

  static std::string layout_of(const Tensor& weight) {
    return fmt::format("{} {} with strides {}", weight.toString(), weight.sizes().vec(),
                       weight.strides().vec());
  }

  std::filesystem::path stored_file() const {
    return agent_model_file(config_["agent"], recipe_.needs, game_->spec());
  }

  /// A loss or an estimator that the file has not trained begins afresh.
  void load_objective() const {
    const NamedTensors stored = load_checkpoint(stored_file(), game_->spec()).tensors;
    NamedTensors own = objective_.weights();
    std::erase_if(own, [&](const auto& weight) { return !stored.contains(weight.first); });
    copy_tensors(stored, "", own, stored_file().string());
  }

  void warn_of_unused_parts(const Model& stored) const {
    const Json kept = Json::parse(stored.architecture());
    const Json given = config_.to_json();
    const Json usual = compose({.search_path = {config_folder()}, .name = "train"}).job.to_json();
    const auto look_at = [&](const std::string& key, const std::string& in_file) {
      const Json::json_pointer place(key);
      const Json::json_pointer stored_place(in_file);
      if (!given.contains(place) || !kept.contains(stored_place)) return;
      Json own = given[place];
      if (own.contains("hints"))
        own["hints"] = own["hints"] == true && game_->spec().hints.planes > 0;
      if (given[place] == usual[place] || own == kept[stored_place]) return;
      spdlog::warn("the {} is the checkpoint's, {}; for a new one on its other parts, use init=",
                   place.back(), kept[stored_place].dump());
    };
    look_at("/network", "/network");
    for (const std::string part : kSearchParts) look_at("/agent/" + part, "/search/" + part);
  }

  Model first_model() const {
    const Config agent = config_["agent"];
    const GameSpec& spec = game_->spec();
    if (recipe_.needs == AgentRecipe::Needs::kNothing) agent["name"].fail("has no network");
    const bool searches = recipe_.needs == AgentRecipe::Needs::kSearch;
    if (!agent["checkpoint"].is_null()) {
      const Model stored = Model::load(stored_file(), spec);
      warn_of_unused_parts(stored);
      if (searches && !stored.search())
        agent["checkpoint"].fail("holds a tower but no learned search");
      return searches ? stored : stored.tower_alone();
    }
    Model fresh(spec, config_["network"], searches ? std::optional(agent) : std::nullopt,
                read_seed(config_["seed"]));
    if (!config_["init"].is_null())
      fresh.take_parts(model_file(config_["init"].path()), spec,
                       detail::read_parts(config_["init_parts"], fresh.parts()));
    return fresh;
  }

  /// The fast paths read the weights' memory as it was laid out at first.
  template <class Work>
  std::invoke_result_t<Work> on_device(const Work& work) const {
    for (const auto& [name, weight] : weights_) {
      if (layout_of(weight) != layouts_.at(name))
        throw InputError("{} has become {}, but must stay {}", name, layout_of(weight),
                         layouts_.at(name));
    }
    return without_gil([&] {
      if (!Callback::is_running()) use_hardware(hardware_);
      use_one_torch_thread();
      return work();
    });
  }

  void check_shapes(const Targets& targets, std::int64_t count) const {
    const auto expect = [](const char* name, const Tensor& given,
                           const std::vector<std::int64_t>& shape) {
      if (given.sizes() != shape)
        throw InputError("targets.{} must be {}, not {}", name, shape, given.sizes().vec());
    };
    expect("policy", targets.policy, {count, game_->spec().actions});
    expect("move_values", targets.move_values, {count, game_->spec().actions});
    expect("values", targets.values, {count, game_->spec().players});
    expect("exact", targets.exact, {count});
    expect("weight", targets.weight, {count});
  }

  const Examples& examples(Split split) {
    if (!examples_.contains(split)) {
      ThreadPool pool(read_threads(config_["threads"]));
      examples_.emplace(
          split, DataSets(game_, read_training_data(config_, game_, false)).get(split, pool));
    }
    return examples_.at(split);
  }

  Config config_;
  Hardware hardware_;
  GamePtr game_;
  AgentRecipe recipe_;
  Model model_;
  Objective objective_;
  TraceSettings settings_;
  NamedTensors weights_;
  Tensor first_weights_ = flatten_tensors(weights_);
  std::map<std::string, std::string> layouts_;
  std::function<std::shared_ptr<const PackedMctsNet>()> pack_;
  std::map<Split, Examples> examples_;
};

}  // namespace

void bind_learner(py::module_& module) {
  py::class_<Learner>(module, "Learner")
      .def(py::init([](const std::vector<std::string>& overrides) {
        const Config config = compose_job(request_for("train", overrides)).job;
        return without_gil([&] { return Learner(config); });
      }))
      .def("weights", &Learner::weights)
      .def("tower", &Learner::tower)
      .def("search", &Learner::search)
      .def("loss", &Learner::loss)
      .def("tower_loss", &Learner::tower_loss)
      .def("sample", &Learner::sample)
      .def("save", &Learner::save);
}

}  // namespace mctsnet::python
