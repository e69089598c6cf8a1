#include "mctsnet/reference_search.h"

#include <map>

#include "mctsnet/features.h"

namespace mctsnet {
namespace {

struct TreeNode {
  State state;
  PlayerValues rewards{};
  int viewpoint = 0;
  int visits = 0;
  Tensor memory;     // [1, H]
  Tensor legal;      // [1, A]
  Tensor log_prior;  // [1, A]
  std::map<Action, TreeNode> children;
};

/// Along the moments (0) or the trees (1), passing over undefined tensors.
Trace join_traces(const std::vector<Trace>& traces, int dimension) {
  const auto joined = [&](const auto& field) {
    std::vector<Tensor> parts;
    for (const Trace& trace : traces) {
      if (field(trace).defined()) parts.push_back(field(trace));
    }
    return parts.empty() ? Tensor() : torch::cat(parts, dimension);
  };
  return {{joined([](const Trace& trace) { return trace.answers.log_policy; }),
           joined([](const Trace& trace) { return trace.answers.value_logits; }),
           joined([](const Trace& trace) { return trace.answers.visits; })},
          joined([](const Trace& trace) { return trace.path_log_probability; }),
          joined([](const Trace& trace) { return trace.path_entropy; }),
          joined([](const Trace& trace) { return trace.path_length; })};
}

class ReferenceSearch {
 public:
  ReferenceSearch(MctsNet& net, const Game& model, PathChooser& chooser, int tree,
                  const TraceSettings& settings)
      : net_(net), model_(model), chooser_(chooser), tree_(tree), settings_(settings) {}

  Trace run(StateView state) {
    TreeNode root{.state = copy_of(state), .visits = 1};
    embed(root);
    std::vector<Trace> moments{{.answers = read_out(root)}};
    for (int m = 1; m <= settings_.simulations; ++m) {
      log_probabilities_.clear();
      entropies_.clear();
      simulate(root);
      moments.push_back(
          {.answers = read_out(root),
           .path_log_probability = torch::stack(log_probabilities_).sum().view({1, 1}),
           .path_entropy = torch::stack(entropies_).mean().view({1, 1}),
           .path_length = torch::full({1, 1}, std::ssize(entropies_), net_.options())});
    }
    return join_traces(moments, 0);
  }

 private:
  /// Descends on the way into the recursion, and backs up on the way out.
  void simulate(TreeNode& node) {
    const Action action = is_chance(node) ? draw_outcome(node) : draw_action(node);
    const auto [entry, is_new] = node.children.try_emplace(action);
    TreeNode& child = entry->second;
    if (is_new) {
      child.state = node.state;
      child.rewards = model_.play(child.state, action);
      child.viewpoint = node.viewpoint;
      embed(child);
    }
    if (is_chance(child) || (!is_new && !model_.is_over(child.state))) {
      simulate(child);
    } else {
      ++child.visits;
    }
    ++node.visits;
    Edges edge = edges(node, {action});
    if (net_.backup->reads_siblings())
      edge.siblings = net_.backup->pool_siblings(siblings(node, action));
    node.memory = net_.back_up(node.memory, child.memory, edge);
  }

  /// h = ε(state)
  void embed(TreeNode& node) {
    if (model_.is_over(node.state) || is_chance(node)) {
      detail::OutcomeFeatures outcome(model_.spec());
      outcome.add(node.rewards, node.viewpoint, is_chance(node));
      node.memory = outcome.embed(net_);
      node.log_prior = torch::zeros({1, net_.shapes.actions}, net_.options());
      return;
    }
    States position;
    position.push_back(node.state);
    const TowerOutput tower = net_.tower->forward(model_, position);
    node.viewpoint = model_.mover(node.state);
    node.memory = net_.embedding->forward(tower);
    node.legal = tower.legal;
    node.log_prior = detail::usable_log_prior(tower);
  }

  /// a ~ π(· | h)
  Action draw_action(const TreeNode& node) {
    const Neighbourhood seen = [&] {
      const torch::AutoGradMode mode(torch::GradMode::is_enabled() &&
                                     !settings_.detach_policy_inputs);
      return net_.for_policy(neighbourhood(node));
    }();
    const Tensor log_policy = masked_log_softmax(net_.simulation_policy->forward(seen), node.legal)
                                  .masked_select(node.legal);
    const int choice = chooser_.choose(tree_, to_vector<double>(log_policy), false);
    log_probabilities_.push_back(log_policy[choice]);
    entropies_.push_back(-(log_policy.exp() * log_policy).sum());
    return model_.legal_actions(node.state)[choice];
  }

  Action draw_outcome(const TreeNode& node) {
    return model_.legal_actions(node.state)[chooser_.choose_outcome(tree_, model_, node.state)];
  }

  Answers read_out(const TreeNode& root) {
    const Neighbourhood seen = neighbourhood(root);
    return Answers::from(net_.readout->forward(seen), seen, 1);
  }

  bool is_chance(const TreeNode& node) const {
    return !model_.is_over(node.state) && model_.mover(node.state) == kChance;
  }

  Edges edges(const TreeNode& node, const std::vector<std::int64_t>& actions) const {
    detail::EdgeFeatures features(net_.shapes);
    for (const Action action : actions) {
      const TreeNode& child = node.children.at(action);
      features.add({.action = is_chance(node) ? -1 : action,
                    .rewards = child.rewards,
                    .parent_viewpoint = node.viewpoint,
                    .child_viewpoint = child.viewpoint,
                    .ends_game = model_.is_over(child.state),
                    .parent_visits = node.visits,
                    .child_visits = child.visits});
    }
    const Tensor slots = index_tensor(actions, net_.options());
    return features.to_edges(
        node.log_prior[0].index_select(0, is_chance(node) ? 0 * slots : slots));
  }

  Siblings siblings(const TreeNode& node, Action taken) const {
    std::vector<std::int64_t> actions;
    std::vector<Tensor> memories{node.memory.narrow(0, 0, 0)};
    for (const auto& [action, child] : node.children) {
      if (action == taken) continue;
      actions.push_back(action);
      memories.push_back(child.memory);
    }
    return {.memory = torch::cat(memories),
            .edges = edges(node, actions),
            .owner = 0 * index_tensor(actions, net_.options()),
            .owners = 1};
  }

  Neighbourhood neighbourhood(const TreeNode& node) const {
    std::vector<std::int64_t> actions;
    std::vector<float> visits(net_.shapes.actions);
    std::vector<Tensor> memories{node.memory.narrow(0, 0, 0)};
    for (const auto& [action, child] : node.children) {
      actions.push_back(action);
      visits[action] = static_cast<float>(child.visits);
      memories.push_back(child.memory);
    }
    const Tensor slots = index_tensor(actions, net_.options());
    return {.memory = node.memory.clone(),  // A copy made without gradients has none.
            .legal = node.legal,
            .log_prior = node.log_prior.clone(),
            .visits = float_tensor(visits, {1, net_.shapes.actions}, net_.options()),
            .child_memory = torch::cat(memories),
            .child_parent = torch::zeros_like(slots),
            .child_slot = slots,
            .edges = edges(node, actions)};
  }

  MctsNet& net_;
  const Game& model_;
  PathChooser& chooser_;
  int tree_;
  TraceSettings settings_;
  /// Of each draw from π in the current simulation.
  std::vector<Tensor> log_probabilities_;
  std::vector<Tensor> entropies_;
};

}  // namespace

Trace trace_reference_search(MctsNet& net, const Game& model, const States& roots,
                             PathChooser& chooser, const TraceSettings& settings) {
  check(settings.simulations > 0, "the reference search simulates");
  std::vector<Trace> traces;
  traces.reserve(roots.size());
  for (int tree = 0; tree < roots.size(); ++tree) {
    traces.push_back(ReferenceSearch(net, model, chooser, tree, settings).run(roots[tree]));
  }
  return join_traces(traces, 1);
}

}  // namespace mctsnet
