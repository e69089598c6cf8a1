// A search with gradients, in two passes. The trees are first grown without them, and all that the
// networks saw is noted. Then β runs again in a few large waves, and π and ρ once each. The tower,
// which costs most, runs only in the first pass, with gradients.

#include "mctsnet/trace.h"

#include <numeric>

#include "mctsnet/backup_waves.h"
#include "mctsnet/frozen_tower.h"
#include "mctsnet/learned_search.h"
#include "mctsnet/lessons.h"
#include "mctsnet/tally.h"

namespace mctsnet {
namespace {

class Tracer final : public PathChooser {
 public:
  Tracer(MctsNet& net, const Game& model, PathChooser& chooser, const TraceSettings& settings)
      : net_(net),
        chooser_(chooser),
        settings_(settings),
        search_(search_for(model)),
        state_(net, graph_, History::kKeep),
        outcomes_(net, state_),
        backups_(net, state_),
        roots_(net, detail::Standpoint::kAsRoot),
        draws_{.nodes = detail::Snapshots(net, detail::Standpoint::kOnPath)} {
    if (settings.packed &&
        !(has_gradients_ && std::ranges::any_of(net.tower->parameters(), &Tensor::requires_grad)))
      frozen_tower_.emplace(*settings.packed, state_);
    if (settings.tutor) lessons_.emplace(net, state_, *settings.tutor);
  }

  void grow(const Turns& turns) {
    search_->plant(turns);
    for (int tree = 0; lessons_ && tree < trees(); ++tree) lessons_->add_path(tree);
    for (simulations_ = 0;; ++simulations_) {
      allow_traced(search_->graph(), settings_, simulations_);
      for (const NodeId root : forest_.roots()) roots_.add(state_, root);
      if (simulations_ == settings_.simulations) return;
      if (graph_.searching().empty()) continue;
      search_->simulate(*this);
      outcomes_.add_last_nodes();
      backups_.add_last_paths();
      if (!lessons_) continue;
      for (const int tree : graph_.searching()) lessons_->add_path(tree);
    }
  }

  Trace replay() {
    if (frozen_tower_) frozen_tower_->replay(net_);
    outcomes_.embed();
    backups_.run();
    const Decisions drawn = decisions(settings_.detach_policy_inputs);
    const Tensor paths = (drawn.simulation * trees()) + drawn.tree;
    const auto sum_by_path = [&](const Tensor& per_draw) {
      return add_rows(per_draw.new_zeros({simulations_ * trees()}), paths, per_draw)
          .view({simulations_, trees()});
    };
    const Tensor length = sum_by_path(torch::ones_like(drawn.entropy));
    const Neighbourhood roots = roots_.gather(state_);
    return {
        .answers = Answers::from(net_.readout->forward(roots), roots, static_cast<int>(trees())),
        .path_log_probability = sum_by_path(drawn.log_probability),
        .path_entropy = sum_by_path(drawn.entropy) / length.clamp_min(1),
        .path_length = length,
        .decisions = drawn,
        .nodes = traced_nodes(),
        .tower = tower_,
        .tutor = lessons_ ? lessons_->losses() : TutorLosses()};
  }

  int choose(int tree, std::span<const double> log_probabilities, bool by_chance) override {
    const int choice = chooser_.choose(tree, log_probabilities, by_chance);
    if (!by_chance) note_draw(forest_.path(tree).leaf, choice);
    return choice;
  }

 private:
  /// π's draws.
  struct Draws {
    detail::Snapshots nodes;
    std::vector<std::int64_t> ids;
    std::vector<std::int64_t> actions;
    /// simulation * B + tree
    std::vector<std::int64_t> paths;
    /// draw * A + action, for the legal moves that were not open.
    std::vector<std::int64_t> closed_slots;
  };

  std::unique_ptr<LearnedSearch> search_for(const Game& model) {
    const Embedder keeping = [&](const States& turns) {
      const Embedded embedded =
          frozen_tower_ ? frozen_tower_->embed(turns) : embed_with_gradients(model, turns);
      if (lessons_) lessons_->meet(embedded);
      return Embedded{embedded.memory.detach(), embedded.log_prior.detach()};
    };
    return make_search(net_, model, graph_settings_of(settings_), settings_.packed.get(), keeping);
  }

  Embedded embed_with_gradients(const Game& model, const States& turns) {
    const torch::AutoGradMode mode(has_gradients_);
    const Embedded embedded = net_.embed(model, turns);
    state_.write(graph_.new_turns(), embedded);
    if (graph_.first_new() == 0) tower_ = Answers::from(embedded.tower, model.spec());
    return embedded;
  }

  std::int64_t trees() const { return std::ssize(forest_.roots()); }

  /// `choice` counts among the open edges.
  void note_draw(NodeId turn, int choice) {
    const Node& node = forest_.node(turn);
    const auto action_at = [&](int place) { return forest_.edge(node.first_edge + place).action; };
    if (graph_.can_close_edges()) {
      const ActionList open = graph_.open_edges(turn);
      choice = open[choice];
      for (int place = 0; place < node.edge_count; ++place) {
        if (!open.contains(place))
          draws_.closed_slots.push_back((std::ssize(draws_.ids) * net_.shapes.actions) +
                                        action_at(place));
      }
    }
    draws_.nodes.add(state_, turn);
    draws_.ids.push_back(turn);
    draws_.actions.push_back(action_at(choice));
    draws_.paths.push_back((simulations_ * trees()) + node.tree);
  }

  Decisions decisions(bool detach_policy_inputs) {
    const auto indices = [&](const auto& list) { return index_tensor(list, net_.options()); };
    const Neighbourhood seen = [&] {
      const torch::AutoGradMode mode(torch::GradMode::is_enabled() && !detach_policy_inputs);
      return net_.for_policy(draws_.nodes.gather(state_));
    }();
    const Tensor open =
        seen.legal.flatten().index_fill(0, indices(draws_.closed_slots), false).view_as(seen.legal);
    const Tensor log_policy = masked_log_softmax(net_.simulation_policy->forward(seen), open);
    const Tensor actions = indices(draws_.actions);
    const Tensor paths = indices(draws_.paths);
    return {.simulation = paths.div(trees(), "floor"),
            .tree = paths % trees(),
            .node = indices(draws_.ids),
            .seen = seen,
            .open = open,
            .log_policy = log_policy,
            .action = actions,
            .log_probability = log_policy.gather(1, actions.unsqueeze(1)).squeeze(1),
            .entropy = -(log_policy.exp() * log_policy).sum(1)};
  }

  TracedNodes traced_nodes() {
    std::vector<NodeId> all(forest_.size());
    std::iota(all.begin(), all.end(), 0);
    std::vector<std::int64_t> facts;
    for (const NodeId id : all) {
      const Node& node = forest_.node(id);
      facts.insert(facts.end(), {node.tree, node.visits, node.is_turn() ? 1 : 0});
    }
    const auto columns = index_tensor(facts, net_.options()).view({-1, 3}).unbind(1);
    const Tensor rows = state_.memory.read(all);
    return {.positions = forest_.states(all),
            .tree = columns[0],
            .visits = columns[1],
            .is_turn = columns[2] == 1,
            .memory = detail::learned_part(net_.shapes, rows),
            .mean_value = detail::mean_values(net_.shapes, rows)};
  }

  MctsNet& net_;
  PathChooser& chooser_;
  const TraceSettings& settings_;
  bool has_gradients_ = torch::GradMode::is_enabled();
  std::unique_ptr<LearnedSearch> search_;
  const SearchGraph& graph_ = search_->graph();
  const Forest& forest_ = graph_.forest();
  detail::SearchState state_;
  std::optional<detail::FrozenTower> frozen_tower_;
  detail::NewOutcomes outcomes_;
  detail::BackupWaves backups_;
  detail::Snapshots roots_;
  Draws draws_;
  std::optional<detail::Lessons> lessons_;
  Answers tower_;
  int simulations_ = 0;
};

}  // namespace

Answers Answers::from(const ReadoutLogits& logits, const Neighbourhood& roots, int trees) {
  const auto by_moment = [trees](const Tensor& flat) {
    return flat.defined() ? flat.unflatten(0, {flat.size(0) / trees, trees}) : flat;
  };
  return {.log_policy = by_moment(masked_log_softmax(logits.policy_logits, roots.legal)),
          .value_logits = by_moment(logits.value_logits),
          .visits = by_moment(roots.visits),
          .move_logits = by_moment(logits.move_logits),
          .log_doubt = by_moment(logits.log_doubt)};
}

Answers Answers::from(const TowerOutput& tower, const GameSpec& spec) {
  return {.log_policy = tower.log_prior.unsqueeze(0),
          .value_logits = tower.value_logits.unsqueeze(0),
          // Elsewhere the moves' values may lie too close together to serve as a prior.
          .move_logits = spec.win_draw_loss ? tower.policy_logits.unsqueeze(0) : Tensor()};
}

GraphSettings graph_settings_of(const TraceSettings& settings) {
  return {.transpositions = settings.transpositions,
          .proving = settings.proofs ? Proving::kLines : Proving::kOff,
          .most_depth = kMostDepth};
}

void allow_traced(SearchGraph& graph, const TraceSettings& settings, int done) {
  graph.allow([&](int tree) {
    const int left = settings.simulations - done;
    return settings.calls ? std::min(left, *settings.calls - graph.effort(tree).evaluations) : left;
  });
}

Trace trace_search(MctsNet& net, const Game& model, const States& roots, PathChooser& chooser,
                   const TraceSettings& settings) {
  Turns turns;
  for (int tree = 0; tree < roots.size(); ++tree) turns.add(roots[tree], 0, tree);
  Tracer tracer(net, model, chooser, settings);
  tracer.grow(turns);
  return tracer.replay();
}

}  // namespace mctsnet
