#include "mctsnet/search.h"

#include <cmath>
#include <numeric>
#include <utility>

namespace mctsnet {

BatchedSearch::BatchedSearch(MctsNet& net, const Game& model, History history)
    : net_(net),
      model_(model),
      history_(history),
      state_{.forest = Forest(model),
             .memory = TreeMemory(net.shapes.memory.size(), net.options(), history),
             .log_priors = TreeMemory(net.shapes.actions, net.options(), history)},
      root_history_(net.shapes),
      draws_{.nodes = detail::Snapshots(net.shapes)} {
  use_one_torch_thread();
}

void BatchedSearch::plant(const Turns& turns, bool reuse) {
  const torch::AutoGradMode mode(records_gradients());
  check(roots_.empty() || (reuse && history_ == History::kDrop), "only a reused search replants");
  const NodeId first_new = state_.forest.size();
  roots_ = state_.forest.plant(turns, reuse);
  network_calls_.assign(roots_.size(), 0);
  embed(first_new, roots_);
  refresh_policy(roots_);
  if (history_ == History::kKeep) note_roots(root_history_);
}

void BatchedSearch::simulate(PathChooser& chooser) {
  const torch::AutoGradMode mode(records_gradients());
  const NodeId first_new = state_.forest.size();
  const std::vector<NodeId> leaves = descend(chooser);
  embed(first_new, leaves);
  std::vector<NodeId> changed = back_up(leaves);
  changed.insert(changed.end(), leaves.begin(), leaves.end());
  refresh_policy(changed);
  if (history_ == History::kKeep) note_roots(root_history_);
  ++simulations_;
}

std::vector<NodeId> BatchedSearch::descend(PathChooser& chooser) {
  Forest& forest = state_.forest;
  return forest.descend(roots_, [&](int tree, NodeId id) {
    const Node& node = forest.node(id);
    if (node.is_chance()) return chooser.choose_outcome(tree, model_, forest.state(id));
    const int choice = chooser.choose(
        tree, std::span(edge_log_policy_).subspan(node.first_edge, node.edge_count), false);
    if (history_ == History::kKeep) {
      draws_.nodes.add(state_, id);
      draws_.actions.push_back(forest.edge(node.first_edge + choice).action);
      draws_.paths.push_back((simulations_ * std::ssize(roots_)) + tree);
    }
    return choice;
  });
}

void BatchedSearch::embed(NodeId first_new, std::span<const NodeId> leaves) {
  const Forest& forest = state_.forest;
  std::vector<NodeId> turns;
  for (std::size_t tree = 0; tree < leaves.size(); ++tree) {
    if (leaves[tree] < first_new || !forest.node(leaves[tree]).is_turn()) continue;
    turns.push_back(leaves[tree]);
    ++network_calls_[tree];
  }
  if (!turns.empty()) {
    const TowerOutput tower = net_.tower->forward(model_, forest.states(turns));
    state_.memory.write(turns, net_.embedding->forward(tower));
    state_.log_priors.write(turns, detail::usable_log_prior(tower));
  }

  std::vector<NodeId> others;
  detail::OutcomeFeatures outcomes(model_.spec());
  for (NodeId id = first_new; id < forest.size(); ++id) {
    const Node& node = forest.node(id);
    if (node.is_turn()) continue;
    others.push_back(id);
    outcomes.add(node.rewards, detail::viewpoint(forest, id), node.is_chance());
  }
  if (!others.empty()) {
    state_.memory.write(others, outcomes.embed(net_));
    state_.log_priors.write(
        others, torch::zeros({std::ssize(others), net_.shapes.actions}, net_.options()));
  }
}

/// Returns the nodes whose memory changed.
std::vector<NodeId> BatchedSearch::back_up(std::vector<NodeId> leaves) {
  Forest& forest = state_.forest;
  for (const NodeId leaf : leaves) forest.count_visit(leaf);
  // Deepest first, so that the paths still climbing are always the first rows of the level below.
  std::ranges::stable_sort(leaves, std::greater(), [&](NodeId leaf) { return forest.depth(leaf); });

  std::vector<NodeId> climbers;  // Level by level from the leaves.
  std::vector<NodeId> parents;
  std::vector<std::int64_t> level_sizes;
  for (std::vector<NodeId> level = leaves; !level.empty();) {
    climbers.insert(climbers.end(), level.begin(), level.end());
    for (NodeId& node : level) node = parents.emplace_back(forest.node(node).parent);
    level_sizes.push_back(std::ssize(level));
    std::erase_if(level, [&](NodeId node) { return forest.node(node).parent == kNone; });
  }

  const Edges edges = edges_to(climbers);
  const std::vector<Tensor> pooled =
      net_.backup->reads_siblings()
          ? net_.backup->pool_siblings(siblings_of(climbers)).split_with_sizes(level_sizes)
          : std::vector<Tensor>(level_sizes.size());
  const std::vector<Tensor> transitions = edges.transition.split_with_sizes(level_sizes);
  const std::vector<Tensor> statistics = edges.statistics.split_with_sizes(level_sizes);
  std::vector<Tensor> memories = state_.memory.read(parents).split_with_sizes(level_sizes);
  Tensor children = state_.memory.read(leaves);  // [B, H]
  for (std::size_t level = 0; level < level_sizes.size(); ++level) {
    children = net_.back_up(memories[level], children.narrow(0, 0, level_sizes[level]),
                            {transitions[level], statistics[level], pooled[level]});
    memories[level] = children;
  }
  state_.memory.write(parents, torch::cat(memories));
  return parents;
}

Edges BatchedSearch::edges_to(std::span<const NodeId> children) const {
  std::vector<NodeId> parents;
  std::vector<std::int64_t> prior_slots;
  detail::EdgeFeatures features(net_.shapes);
  for (const NodeId child : children) {
    const detail::EdgeFacts edge = detail::edge_facts(state_.forest, child);
    features.add(edge);
    prior_slots.push_back((std::ssize(parents) * net_.shapes.actions) + std::max(edge.action, 0));
    parents.push_back(state_.forest.node(child).parent);
  }
  return features.to_edges(state_.log_priors.read(parents).flatten().index_select(
      0, index_tensor(prior_slots, net_.options())));
}

Siblings BatchedSearch::siblings_of(std::span<const NodeId> children) const {
  const Forest& forest = state_.forest;
  std::vector<NodeId> siblings;
  std::vector<std::int64_t> owners;
  for (std::int64_t owner = 0; owner < std::ssize(children); ++owner) {
    const Node& parent = forest.node(forest.node(children[owner]).parent);
    for (EdgeId edge = parent.first_edge; edge < parent.end_edge(); ++edge) {
      const NodeId sibling = forest.edge(edge).child;
      if (sibling == kNone || sibling == children[owner]) continue;
      siblings.push_back(sibling);
      owners.push_back(owner);
    }
  }
  return {.memory = state_.memory.read(siblings),
          .edges = edges_to(siblings),
          .owner = index_tensor(owners, net_.options()),
          .owners = std::ssize(children)};
}

void BatchedSearch::refresh_policy(std::span<const NodeId> nodes) {
  const torch::NoGradGuard no_gradients;
  const Forest& forest = state_.forest;
  std::vector<NodeId> turns;
  detail::Snapshots snapshots(net_.shapes);
  for (const NodeId node : nodes) {
    if (!forest.node(node).is_turn()) continue;
    turns.push_back(node);
    snapshots.add(state_, node);
  }
  const Neighbourhood seen = net_.for_policy(snapshots.gather(state_));
  const std::vector<double> log_policy = to_vector<double>(
      masked_log_softmax(net_.simulation_policy->forward(seen), seen.legal));  // [K, A]
  if (std::ranges::any_of(log_policy, [](double value) { return std::isnan(value); })) {
    throw RunError("the simulation policy is no longer a number: the network has diverged");
  }

  edge_log_policy_.resize(forest.edge_count());
  for (std::size_t index = 0; index < turns.size(); ++index) {
    const Node& node = forest.node(turns[index]);
    for (EdgeId edge = node.first_edge; edge < node.end_edge(); ++edge) {
      edge_log_policy_[edge] = log_policy[(index * net_.shapes.actions) + forest.edge(edge).action];
    }
  }
}

void BatchedSearch::note_roots(detail::Snapshots& snapshots) const {
  for (const NodeId root : roots_) snapshots.add(state_, root);
}

Answers BatchedSearch::read_out(const detail::Snapshots& snapshots, std::size_t trees) {
  const Neighbourhood roots = snapshots.gather(state_);
  return Answers::from(net_.readout->forward(roots), roots, static_cast<int>(trees));
}

TurnAnswers BatchedSearch::answer(std::span<const NodeId> turns) {
  const torch::NoGradGuard no_gradients;
  detail::Snapshots now(net_.shapes);
  for (const NodeId turn : turns) now.add(state_, turn);
  const Answers answers = read_out(now, turns.size());
  return {.log_policies = to_vector<float>(answers.log_policy),
          .values = ValueCoding(model_.spec())
                        .values_by_seat(answers.value_logits, model_, forest().states(turns))};
}

std::vector<double> BatchedSearch::log_policy(NodeId turn) {
  const Node& node = forest().node(turn);
  return {edge_log_policy_.begin() + node.first_edge, edge_log_policy_.begin() + node.end_edge()};
}

std::vector<float> BatchedSearch::memory(NodeId node) const {
  const torch::NoGradGuard no_gradients;
  return to_vector<float>(state_.memory.read(std::span(&node, 1)));
}

Trace BatchedSearch::trace(bool detach_policy_inputs) {
  check(history_ == History::kKeep, "a traced search keeps its history");
  const Neighbourhood seen = [&] {
    const torch::AutoGradMode mode(torch::GradMode::is_enabled() && !detach_policy_inputs);
    return net_.for_policy(draws_.nodes.gather(state_));
  }();
  const Tensor log_pi =
      masked_log_softmax(net_.simulation_policy->forward(seen), seen.legal);  // [D, A]
  const Tensor actions = index_tensor(draws_.actions, net_.options());
  const Tensor drawn = log_pi.gather(1, actions.unsqueeze(1)).squeeze(1);  // [D]

  const Tensor paths = index_tensor(draws_.paths, net_.options());
  const std::int64_t trees = std::ssize(roots_);
  const auto sum_by_path = [&](const Tensor& per_draw) {
    return per_draw.new_zeros({simulations_ * trees})
        .index_add(0, paths, per_draw)
        .view({simulations_, trees});
  };
  const Tensor length = sum_by_path(torch::ones_like(drawn));
  return {.answers = read_out(root_history_, roots_.size()),
          .path_log_probability = sum_by_path(drawn),
          .path_entropy = sum_by_path(-(log_pi.exp() * log_pi).sum(1)) / length,
          .path_length = length};
}

std::unique_ptr<LearnedSearch> make_search(MctsNet& net, const Game& model) {
  return std::make_unique<BatchedSearch>(net, model, History::kDrop);
}

Trace trace_search(MctsNet& net, const Game& model, const States& roots, PathChooser& chooser,
                   const TraceSettings& settings) {
  Turns turns;
  for (int tree = 0; tree < roots.size(); ++tree) turns.add(roots[tree], 0, tree);
  BatchedSearch search(net, model, History::kKeep);
  search.plant(turns);
  for (int simulation = 0; simulation < settings.simulations; ++simulation) {
    search.simulate(chooser);
  }
  return search.trace(settings.detach_policy_inputs);
}

}  // namespace mctsnet
