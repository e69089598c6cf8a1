// A model with the trainer's loss and data, for training loops that are written in Python.

#include <fmt/ranges.h>

#include "agents/agents.h"
#include "core/files.h"
#include "core/model_file.h"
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

class Learner {
 public:
  /// From the config of `train`, with fresh weights unless `agent.checkpoint` is given.
  explicit Learner(const Config& config)
      : config_(config),
        hardware_(chosen_hardware(config)),
        game_(Games::make(config["game"])),
        recipe_(read_agent(config["agent"], game_)),
        model_(first_model()),
        objective_{Losses::make(config["trainer"]["loss"], game_->spec()),
                   Estimators::make(config["trainer"]["estimator"])},
        settings_(detail::read_trace_settings(config["agent"])),
        weights_(model_.weights()) {
    if (model_.search()) {
      const PlanningModel& planning = recipe_.planning_model;
      objective_.attach(model_.search()->shapes, planning.perceive ? nullptr : game_);
      if (recipe_.inference != Inference::kTorch) pack_ = search_packer(model_, planning.game);
      settings_.detach_policy_inputs = objective_.estimator->detaches_policy_inputs();
    }
    objective_.loss->to(torch::Device(hardware_.device));
    objective_.estimator->to(torch::Device(hardware_.device));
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
      SampledPaths paths(seeds);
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
    const Batch batch = on_device([&] {
      const StageSettings stage = detail::read_tower_stage(config_, 1);
      const bool exact_only = config_["trainer"]["search"]["exact_only"].boolean();
      std::vector<Pick> picks;
      for (const Pick& pick : (exact_only ? draw_exact_picks : draw_picks)(examples(split), count,
                                                                           rng, stage.symmetries))
        picks.insert(picks.end(), objective_.estimator->searches_per_root(), pick);
      return make_batch(examples(split), picks, model_.tower()->options());
    });
    std::vector<Position> positions;
    std::vector<std::uint64_t> seeds;
    for (int index = 0; index < batch.positions.size(); ++index) {
      positions.push_back({game_, Line::from(copy_of(batch.positions[index]))});
      seeds.push_back(rng());
    }
    return py::make_tuple(positions, batch.targets, seeds);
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

  Model first_model() const {
    const Config agent = config_["agent"];
    const GameSpec& spec = game_->spec();
    if (recipe_.needs == AgentRecipe::Needs::kNothing) agent["name"].fail("has no network");
    const bool searches = recipe_.needs == AgentRecipe::Needs::kSearch;
    if (!agent["checkpoint"].is_null()) {
      const Model stored = Model::load(agent_model_file(agent, recipe_.needs, spec), spec);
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
