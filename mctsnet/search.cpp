#include "mctsnet/search.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "mctsnet/descent.h"
#include "mctsnet/tally.h"

namespace mctsnet {

using detail::Standpoint;

BatchedSearch::BatchedSearch(MctsNet& net, const Game& model, History history,
                             const GraphSettings& settings)
    : net_(net),
      model_(model),
      history_(history),
      state_{.graph = SearchGraph(model, settings),
             .memory = TreeMemory(net.shapes.memory.size(), net.options(), history),
             .log_priors = TreeMemory(net.shapes.actions, net.options(), history)},
      root_history_(net, Standpoint::kAsRoot),
      draws_{.nodes = detail::Snapshots(net, Standpoint::kOnPath)} {
  use_one_torch_thread();
}

void BatchedSearch::plant(const Turns& turns) {
  const torch::AutoGradMode mode(records_gradients());
  check(roots().empty() || history_ == History::kDrop, "a search with a history plants once");
  graph().plant(turns);
  embed();
  if (keeps_policy()) refresh_policy(roots());
}

void BatchedSearch::simulate(PathChooser& chooser) {
  const torch::AutoGradMode mode(records_gradients());
  if (history_ == History::kKeep) note_roots();
  if (!graph().searching().empty()) {
    descend(chooser);
    embed();
    for (const int tree : graph().searching()) graph().proofs().prove_path(tree);
    std::vector<NodeId> changed = back_up();
    if (keeps_policy()) {
      for (const int tree : graph().searching()) changed.push_back(forest().path(tree).leaf);
      refresh_policy(changed);
    }
  }
  ++simulations_;
}

void BatchedSearch::descend(PathChooser& chooser) {
  const Forest& forest = graph().forest();
  const auto choose = [&](int tree, NodeId id) {
    const Node& node = forest.node(id);
    if (node.is_chance()) return chooser.choose_outcome(tree, model_, forest.state(id));
    const int choice =
        detail::draw_edge(graph(), chooser, id,
                          std::span(edge_log_policy_).subspan(node.first_edge, node.edge_count));
    if (history_ == History::kKeep) note_draw(id, choice);
    return choice;
  };
  const Forest::BeforeChoices refresh = std::bind_front(&BatchedSearch::refresh_policy, this);
  graph().descend(choose, keeps_policy() ? nullptr : refresh);
}

void BatchedSearch::note_draw(NodeId turn, int choice) {
  const Node& node = forest().node(turn);
  if (graph().can_close_edges()) {
    const ActionList open = graph().open_edges(turn);
    for (int place = 0; place < node.edge_count; ++place) {
      if (open.contains(place)) continue;
      draws_.closed_slots.push_back((std::ssize(draws_.ids) * net_.shapes.actions) +
                                    forest().edge(node.first_edge + place).action);
    }
  }
  draws_.nodes.add(state_, turn);
  draws_.ids.push_back(turn);
  draws_.actions.push_back(forest().edge(node.first_edge + choice).action);
  draws_.paths.push_back((simulations_ * std::ssize(roots())) + node.tree);
}

void BatchedSearch::embed() {
  if (const std::vector<NodeId>& turns = graph().new_turns(); !turns.empty()) {
    const TowerOutput tower = net_.tower->forward(model_, forest().states(turns));
    state_.memory.write(turns, net_.embedding->forward(tower));
    state_.log_priors.write(turns, detail::usable_log_prior(tower));
  }

  std::vector<NodeId> others;
  detail::OutcomeFeatures outcomes(model_.spec());
  for (NodeId id = graph().first_new(); id < forest().size(); ++id) {
    if (!forest().node(id).is_turn()) outcomes.add(forest(), others.emplace_back(id));
  }
  if (!others.empty()) {
    state_.memory.write(others, outcomes.embed(net_));
    state_.log_priors.write(
        others, torch::zeros({std::ssize(others), net_.shapes.actions}, net_.options()));
  }
}

/// Returns the nodes whose memory changed.
std::vector<NodeId> BatchedSearch::back_up() {
  std::vector<const Path*> paths;
  for (const int tree : graph().searching()) paths.push_back(&forest().path(tree));
  // Deepest first, so that the paths still climbing are always the first rows of the level below.
  std::ranges::stable_sort(paths, std::greater(),
                           [](const Path* path) { return path->steps.size(); });

  std::vector<NodeId> leaves(paths.size());
  std::ranges::transform(paths, leaves.begin(), &Path::leaf);
  std::vector<Step> steps;  // Level by level from the leaves.
  std::vector<detail::EdgeFacts> facts;
  std::vector<NodeId> parents;
  std::vector<std::int64_t> level_sizes;
  for (int climbed = 1; !paths.empty(); ++climbed) {
    for (const Path* path : paths) {
      const int level = static_cast<int>(path->steps.size()) - climbed;
      parents.push_back(steps.emplace_back(path->steps[level]).parent);
      facts.push_back(detail::edge_facts(graph(), *path, level));
    }
    level_sizes.push_back(std::ssize(paths));
    std::erase_if(paths, [&](const Path* path) { return std::ssize(path->steps) == climbed; });
  }

  const Edges edges = edges_of(steps, facts);
  const std::vector<Tensor> pooled =
      net_.backup->reads_siblings()
          ? net_.backup->pool_siblings(siblings_of(steps)).split_with_sizes(level_sizes)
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

Edges BatchedSearch::edges_of(std::span<const Step> steps,
                              std::span<const detail::EdgeFacts> facts) const {
  std::vector<NodeId> parents;
  std::vector<std::int64_t> prior_slots;
  detail::EdgeFeatures features(net_.shapes);
  for (std::int64_t row = 0; row < std::ssize(steps); ++row) {
    features.add(facts[row]);
    prior_slots.push_back((row * net_.shapes.actions) + std::max(facts[row].action, 0));
    parents.push_back(steps[row].parent);
  }
  return features.to_edges(state_.log_priors.read(parents).flatten().index_select(
      0, index_tensor(prior_slots, net_.options())));
}

Siblings BatchedSearch::siblings_of(std::span<const Step> steps) const {
  const Forest& forest = state_.graph.forest();
  std::vector<Step> others;
  std::vector<detail::EdgeFacts> facts;
  std::vector<NodeId> siblings;
  std::vector<std::int64_t> owners;
  for (std::int64_t owner = 0; owner < std::ssize(steps); ++owner) {
    for (const Step other : detail::taken_steps(forest, steps[owner].parent, steps[owner].edge)) {
      others.push_back(other);
      facts.push_back(detail::edge_facts(state_.graph, other));
      siblings.push_back(forest.edge(other.edge).child);
      owners.push_back(owner);
    }
  }
  return {.memory = state_.memory.read(siblings),
          .edges = edges_of(others, facts),
          .owner = index_tensor(owners, net_.options()),
          .owners = std::ssize(steps)};
}

void BatchedSearch::refresh_policy(std::span<const NodeId> nodes) {
  const torch::NoGradGuard no_gradients;
  const Forest& forest = graph().forest();
  std::vector<NodeId> turns;
  detail::Snapshots snapshots(net_, Standpoint::kOnPath);
  for (const NodeId node : nodes) {
    if (!forest.node(node).is_turn()) continue;
    turns.push_back(node);
    snapshots.add(state_, node);
  }
  if (turns.empty()) return;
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

void BatchedSearch::note_roots() {
  for (const NodeId root : roots()) root_history_.add(state_, root);
}

Answers BatchedSearch::read_out(const detail::Snapshots& snapshots, std::size_t trees) {
  const Neighbourhood roots = snapshots.gather(state_);
  return Answers::from(net_.readout->forward(roots), roots, static_cast<int>(trees));
}

TurnAnswers BatchedSearch::answer(std::span<const NodeId> turns) {
  const torch::NoGradGuard no_gradients;
  detail::Snapshots now(net_, Standpoint::kAsRoot);
  for (const NodeId turn : turns) now.add(state_, turn);
  const Answers answers = read_out(now, turns.size());
  return {.log_policies = to_vector<float>(answers.log_policy),
          .values = ValueCoding(model_.spec())
                        .values_by_seat(answers.value_logits, model_, forest().states(turns))};
}

std::vector<double> BatchedSearch::log_policy(NodeId turn) {
  if (!keeps_policy()) refresh_policy(std::array{turn});
  const Node& node = forest().node(turn);
  return {edge_log_policy_.begin() + node.first_edge, edge_log_policy_.begin() + node.end_edge()};
}

std::vector<float> BatchedSearch::memory(NodeId node) const {
  const torch::NoGradGuard no_gradients;
  return to_vector<float>(state_.memory.read(std::span(&node, 1)));
}

Decisions BatchedSearch::decisions(bool detach_policy_inputs) {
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
  return {.simulation = paths.div(std::ssize(roots()), "floor"),
          .tree = paths % std::ssize(roots()),
          .node = indices(draws_.ids),
          .seen = seen,
          .open = open,
          .log_policy = log_policy,
          .action = actions,
          .log_probability = log_policy.gather(1, actions.unsqueeze(1)).squeeze(1),
          .entropy = -(log_policy.exp() * log_policy).sum(1)};
}

TracedNodes BatchedSearch::traced_nodes() {
  std::vector<NodeId> all(forest().size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<std::int64_t> facts;
  for (const NodeId id : all) {
    const Node& node = forest().node(id);
    facts.insert(facts.end(), {node.tree, node.visits, node.is_turn() ? 1 : 0});
  }
  const auto columns = index_tensor(facts, net_.options()).view({-1, 3}).unbind(1);
  const Tensor rows = state_.memory.read(all);
  return {.positions = forest().states(all),
          .tree = columns[0],
          .visits = columns[1],
          .is_turn = columns[2] == 1,
          .memory = detail::learned_part(net_.shapes, rows),
          .mean_value = detail::mean_values(net_.shapes, rows)};
}

Trace BatchedSearch::trace(bool detach_policy_inputs) {
  const std::int64_t trees = std::ssize(roots());
  check(history_ == History::kKeep && root_history_.size() == simulations_ * trees,
        "a search keeps its history, and is traced once");
  note_roots();
  const Decisions drawn = decisions(detach_policy_inputs);
  const Tensor paths = (drawn.simulation * trees) + drawn.tree;
  const auto sum_by_path = [&](const Tensor& per_draw) {
    return per_draw.new_zeros({simulations_ * trees})
        .index_add(0, paths, per_draw)
        .view({simulations_, trees});
  };
  const Tensor length = sum_by_path(torch::ones_like(drawn.entropy));
  return {.answers = read_out(root_history_, trees),
          .path_log_probability = sum_by_path(drawn.log_probability),
          .path_entropy = sum_by_path(drawn.entropy) / length.clamp_min(1),
          .path_length = length,
          .decisions = drawn,
          .nodes = traced_nodes()};
}

std::unique_ptr<LearnedSearch> make_search(MctsNet& net, const Game& model,
                                           const GraphSettings& settings) {
  return std::make_unique<BatchedSearch>(net, model, History::kDrop, settings);
}

GraphSettings graph_settings_of(const TraceSettings& settings) {
  return {.transpositions = settings.transpositions,
          .proving = settings.proofs ? Proving::kLines : Proving::kOff};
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
  BatchedSearch search(net, model, History::kKeep, graph_settings_of(settings));
  search.plant(turns);
  allow_traced(search.graph(), settings, 0);
  for (int done = 1; done <= settings.simulations; ++done) {
    search.simulate(chooser);
    allow_traced(search.graph(), settings, done);
  }
  return search.trace(settings.detach_policy_inputs);
}

}  // namespace mctsnet
