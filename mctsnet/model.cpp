#include "mctsnet/model.h"

#include <set>

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "mctsnet/objective.h"
#include "mctsnet/packed_network.h"
#include "nets/device.h"

namespace mctsnet {
namespace {

constexpr const char* kStem = "tower.trunk.stem.weight";

/// The description of one part, or null if the model has none. The outcome vectors are as wide as
/// the embedding makes them.
Json description_of(const std::string& part, const std::string& architecture) {
  Json all = Json::parse(architecture);
  return part == "tower" ? all["network"] : all["search"][part == "outcome" ? "embedding" : part];
}

}  // namespace

Model::Model(const GameSpec& spec, const Config& network, const std::optional<Config>& search,
             std::uint64_t seed)
    : game_(spec.identity()) {
  use_one_torch_thread();
  torch::manual_seed(derive_seed(seed, "weights"));
  tower_ = Towers::make(network, spec);
  Json architecture{{"network", network.to_json()}};
  // The game may have none.
  if (network.has("hints")) architecture["network"]["hints"] = tower_->takes_hints();
  if (search) {
    if (!tower_->heads().policy || !tower_->heads().value) {
      network["heads"].fail("a learned search needs both heads");
    }
    search_ = std::make_shared<MctsNet>(*search, spec, tower_);
    // Not weights, but how they were trained and have to be played.
    const std::string model = (*search)["model"].text();
    architecture["search"] = {{"name", (*search)["name"].text()},
                              {"model", model == "rules" || model == "sham" ? model : "learned"}};
    for (const char* part : kSearchParts) {
      architecture["search"][part] = (*search)[part].to_json();
    }
  }
  architecture_ = architecture.dump();
  // Only now, so that a seed gives the same first weights on every device.
  torch::nn::Module& whole = search_ ? static_cast<torch::nn::Module&>(*search_) : *tower_;
  whole.to(torch::Device(hardware().device));
}

Model Model::load(const std::filesystem::path& path, const GameSpec& spec) {
  const Checkpoint checkpoint = load_checkpoint(path, spec);
  const Config config =
      Config::from_json(parse_json(checkpoint.architecture, path.string()), path.string());
  if (config.has("world_model")) {
    throw InputError("{}: holds a world model, which belongs under the agent's `model`",
                     path.string());
  }
  Model model(spec, config["network"],
              config.has("search") ? std::optional(config["search"]) : std::nullopt, 0);
  config.reject_unread();
  copy_tensors(checkpoint.tensors, "", model.weights(), path.string());
  model.tuned_ = checkpoint.tuned;
  model.seen_ = checkpoint.seen;
  return model;
}

Model Model::tower_alone() const {
  Model alone = *this;
  alone.search_ = nullptr;
  alone.architecture_ = Json{{"network", description_of("tower", architecture_)}}.dump();
  return alone;
}

NamedTensors Model::weights() const {
  if (!search_) return weights_of(*tower_, "tower");
  NamedTensors weights;
  for (const auto& entry : search_->named_parameters()) weights[entry.key()] = entry.value();
  return weights;
}

std::vector<std::string> Model::parts() const {
  std::set<std::string> parts;
  for (const auto& [name, weight] : weights()) parts.insert(part_of(name));
  return {parts.begin(), parts.end()};
}

std::vector<std::string> Model::take_parts(const std::filesystem::path& path, const GameSpec& spec,
                                           std::vector<std::string> parts) const {
  const Model other = load(path, spec);
  if (parts.empty()) {
    // The tower is taken in any case, so that one that does not fit is an error.
    for (const std::string& part : this->parts()) {
      if (part == "tower" ||
          (description_of(part, architecture_) == description_of(part, other.architecture_) &&
           search_->shapes.memory.size() == other.search_->shapes.memory.size())) {
        parts.push_back(part);
      }
    }
    if (search_ && other.search_ && parts.size() == 1) {
      spdlog::warn(
          "{}: no part of its search fits this agent, so the search starts afresh; 0.1.0's default "
          "is now agent=mctsnet_wide",
          path.string());
    }
  }
  const bool gains_hints = tower_->takes_hints() && !other.tower_->takes_hints();
  for (const std::string& part : parts) {
    Json theirs = description_of(part, other.architecture_);
    if (part == "tower" && gains_hints) theirs["hints"] = true;
    if (const Json ours = description_of(part, architecture_); ours != theirs) {
      throw InputError("{}: its {} is {}, but this model's is {}", path.string(), part,
                       theirs.is_null() ? "absent" : theirs.dump(), ours.dump());
    }
  }
  NamedTensors targets = weights();
  std::erase_if(targets, [&](const auto& entry) {
    return std::ranges::find(parts, part_of(entry.first)) == parts.end();
  });
  NamedTensors sources = other.weights();
  if (gains_hints && targets.contains(kStem)) {  // It begins by ignoring them.
    sources[kStem] = torch::constant_pad_nd(sources[kStem], {0, 0, 0, 0, 0, spec.hints.planes});
  }
  copy_tensors(sources, "", targets, path.string());
  return parts;
}

Model::Packed Model::pack(const GameSpec& spec, bool with_search, bool in_part) const {
  const Json architecture = Json::parse(architecture_);
  PartKinds kinds;
  if (with_search) {
    const auto kind = [&](const char* part) -> std::string {
      return architecture.at("search").at(part).at("name");
    };
    kinds = {kind("embedding"), kind("backup"), kind("simulation_policy"), kind("readout"),
             search_->shapes.memory.has_tally};
    if (in_part) kinds = PackedMctsNet::without_unsupported(kinds);
    if (const auto part = PackedMctsNet::unsupported(kinds)) return {.obstacle = *part};
  }

  NamedTensors on_host = weights();
  packed::Weights arrays;
  for (auto& [name, weight] : on_host) {
    weight = to_host(weight, torch::kFloat);
    arrays[name] = {weight.data_ptr<float>(), weight.sizes().vec()};
  }
  const std::string network = architecture.at("network").at("name");
  const PackedTowerPtr tower = pack_tower(network, spec, arrays);
  if (!tower) return {.obstacle = "the network " + network};
  return {tower, with_search ? std::make_shared<const PackedMctsNet>(kinds, spec, tower, arrays)
                             : nullptr};
}

Checkpoint Model::to_checkpoint() const {
  return {.game = game_,
          .architecture = architecture_,
          .tensors = weights(),
          .tuned = tuned_,
          .seen = seen_};
}

}  // namespace mctsnet
