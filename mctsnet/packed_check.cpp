#include "mctsnet/packed_check.h"

#include <cmath>
#include <map>

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "games/conformance.h"
#include "mctsnet/learned_search.h"
#include "mctsnet/packed_network.h"
#include "nets/device.h"

namespace mctsnet {
namespace {

constexpr int kComparedSimulations = 8;

template <class Numbers>
bool are_close(const Numbers& found, const Numbers& wanted) {
  return std::ranges::equal(found, wanted, [](double own, double other) {
    return std::abs(own - other) <= 3e-4 * (1 + std::abs(other));
  });
}

/// Blind to π, so that both searches take the same paths; and narrow, so that they go deep.
class FirstTwoMoves final : public PathChooser {
 public:
  int choose(int tree, std::span<const double> log_probabilities, bool /*by_chance*/) override {
    return rngs_.try_emplace(tree, tree)
        .first->second.below(std::min<std::size_t>(log_probabilities.size(), 2));
  }

 private:
  std::map<int, Rng> rngs_;
};

/// A layer that starts at zero would hide every formula before it.
Model with_noise(const Model& model, const GameSpec& spec, bool with_search) {
  const Config architecture = Config::from_json(Json::parse(model.architecture()), "the model");
  Model noisy(spec, architecture["network"],
              with_search ? std::optional(architecture["search"]) : std::nullopt, 0);
  copy_tensors(model.weights(), "", noisy.weights(), "the model");
  for (const auto& [name, weight] : noisy.weights()) {
    const double inputs = weight.dim() > 1 ? static_cast<double>(weight[0].numel()) : 1;
    weight.detach().add_(torch::randn_like(weight), 0.3 / std::sqrt(inputs));
  }
  return noisy;
}

/// In doubles, for which the tower has no fused copy to run instead.
bool towers_agree(const std::shared_ptr<Tower>& tower, const PackedTowerPtr& packed,
                  const GamePtr& game) {
  const Turns turns = sample_turns(*game);
  if (turns.size() == 0) return true;
  tower->to(torch::kDouble);
  const Evaluations wanted =
      make_network_evaluator(game, tower)->evaluate(turns.positions, turns.seeds);
  tower->to(torch::kFloat);
  const Evaluations found =
      make_packed_evaluator(game, packed)->evaluate(turns.positions, turns.seeds);
  return are_close(found.priors, wanted.priors) &&
         std::ranges::equal(found.values, wanted.values, are_close<PlayerValues>);
}

/// Empty if there is none.
std::string obstacle_to_packing(const Model& model, const GamePtr& game, bool with_search,
                                bool in_part) {
  const Model noisy = with_noise(model, game->spec(), with_search);
  std::string edited = "a tower that differs from its copy on Eigen";
  try {
    const Model::Packed tower = noisy.pack(game->spec(), false);
    if (!tower.tower) return tower.obstacle;
    if (towers_agree(noisy.tower(), tower.tower, game)) {
      if (!with_search) return "";
      edited = "a search that differs from its copy on Eigen";
      const Model::Packed packed = noisy.pack(game->spec(), true, in_part);
      if (!packed.search) return packed.obstacle;
      if (searches_agree(*noisy.search(), *packed.search, *game)) return "";
    }
  } catch (const std::logic_error& error) {  // A weight is missing, or has another shape.
    edited += fmt::format(" ({})", error.what());
  }
  spdlog::info("{} runs on LibTorch", edited);
  return edited;
}

}  // namespace

bool searches_agree(MctsNet& net, const PackedMctsNet& packed, const Game& game) {
  const Turns turns = sample_turns(game);
  if (net.readout->reads_context() ||
      (packed.has_policy() && (net.reads_context() != packed.reads_context() ||
                               net.simulation_policy->ranks_frontier() != packed.ranks_frontier())))
    return false;
  if (turns.size() == 0) return true;
  const std::array searches{make_search(net, game, {}, &packed), make_search(net, game, {})};
  for (const auto& search : searches) {
    FirstTwoMoves paths;
    search->plant(turns);
    for (int simulation = 0; simulation < kComparedSimulations; ++simulation)
      search->simulate(paths);
  }
  LearnedSearch& found = *searches[0];
  LearnedSearch& wanted = *searches[1];
  if (found.forest().size() != wanted.forest().size()) return false;
  for (const NodeId root : wanted.roots()) {
    // Trees that go down in step number their nodes in another order.
    const auto agree = [&](NodeId own, NodeId other) {
      return are_close(found.memory(own), wanted.memory(other)) &&
             (!wanted.forest().node(other).is_turn() ||
              are_close(found.log_policy(own), wanted.log_policy(other)));
    };
    if (packed.ranks_frontier() &&
        !are_close(found.scores(std::array{root}), wanted.scores(std::array{root})))
      return false;
    if (!std::ranges::equal(found.forest().nodes_under(root), wanted.forest().nodes_under(root),
                            agree) ||
        !are_close(std::array{found.log_doubt(root).value_or(0)},
                   std::array{wanted.log_doubt(root).value_or(0)})) {
      return false;
    }
  }
  const TurnAnswers own = found.answer(found.roots());
  const TurnAnswers other = wanted.answer(wanted.roots());
  for (int tree = 0; tree < turns.size(); ++tree) {
    for (const Action action : game.legal_actions(turns.positions[tree])) {
      const std::size_t slot = (static_cast<std::size_t>(tree) * game.spec().actions) + action;
      if (!are_close(std::array{own.log_policies[slot]}, std::array{other.log_policies[slot]}))
        return false;
    }
  }
  return std::ranges::equal(own.values, other.values, are_close<PlayerValues>);
}

std::function<std::shared_ptr<const PackedMctsNet>()> search_packer(const Model& model,
                                                                    const GamePtr& game) {
  if (!hardware().is_plain() || !pack_if_faithful(model, game, true, true).search) return {};
  return [model, game] { return model.pack(game->spec(), true, true).search; };
}

Model::Packed pack_if_faithful(const Model& model, const GamePtr& game, bool with_search,
                               bool in_part) {
  struct OnPlainCpu {
    Hardware chosen = hardware();
    OnPlainCpu() { use_hardware({}); }
    ~OnPlainCpu() { use_hardware(chosen); }
  };
  const OnPlainCpu plain;
  std::string obstacle = obstacle_to_packing(model, game, with_search, in_part);
  return obstacle.empty() ? model.pack(game->spec(), with_search, in_part)
                          : Model::Packed{.obstacle = std::move(obstacle)};
}

}  // namespace mctsnet
