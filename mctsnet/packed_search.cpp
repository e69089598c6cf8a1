// The search of search.h without gradients. With no cost for a call, π is simply asked at each
// step of a descent.

#include <algorithm>
#include <cmath>

#include "mctsnet/facts.h"
#include "mctsnet/learned_search.h"
#include "mctsnet/packed_network.h"

namespace mctsnet {
namespace {

using packed::Buffer;

class PackedSearch final : public LearnedSearch {
 public:
  PackedSearch(const PackedMctsNet& net, const Game& model)
      : net_(net),
        model_(model),
        shapes_(net.shapes()),
        size_(shapes_.memory.size()),
        forest_(model) {}

  void plant(const Turns& turns, bool reuse) override {
    const NodeId first_new = reuse ? forest_.size() : 0;
    roots_ = forest_.plant(turns, reuse);
    network_calls_.assign(roots_.size(), 0);
    embed(first_new, roots_);
  }

  void simulate(PathChooser& chooser) override {
    const NodeId first_new = forest_.size();
    const std::span<const NodeId> leaves =
        forest_.descend(roots_, [&](int tree, NodeId node) { return choose(chooser, tree, node); });
    embed(first_new, leaves);
    back_up(leaves);
  }

  TurnAnswers answer(std::span<const NodeId> turns) override {
    TurnAnswers answers{.log_policies = std::vector<float>(turns.size() * shapes_.actions)};
    const ValueReader reader(model_.spec());
    for (std::size_t index = 0; index < turns.size(); ++index) {
      const NodeId turn = turns[index];
      net_.read_out(neighbourhood(turn), logits_, outputs_);
      write_log_policy(logits_[0], forest_.actions(turn),
                       &answers.log_policies[index * shapes_.actions]);
      answers.values.push_back(reader.values(outputs_[0], forest_.node(turn).mover));
    }
    return answers;
  }

  std::vector<double> log_policy(NodeId turn) override { return ask_policy(turn); }

  std::vector<float> memory(NodeId node) const override {
    return {memories_[node], memories_[node] + size_};
  }

  const Forest& forest() const override { return forest_; }
  const std::vector<NodeId>& roots() const override { return roots_; }
  const std::vector<int>& network_calls() const override { return network_calls_; }

 private:
  int choose(PathChooser& chooser, int tree, NodeId node) {
    if (forest_.node(node).is_chance()) {
      return chooser.choose_outcome(tree, model_, forest_.state(node));
    }
    return chooser.choose(tree, ask_policy(node), false);
  }

  const std::vector<double>& ask_policy(NodeId node) {
    net_.score_moves(neighbourhood(node), logits_);
    const ActionList legal = forest_.actions(node);
    write_log_policy(logits_[0], legal, logits_[0]);
    log_policy_.clear();
    for (const Action action : legal) log_policy_.push_back(logits_[0][action]);
    if (std::isnan(log_policy_.front())) {
      throw RunError("the simulation policy is no longer a number: the network has diverged");
    }
    return log_policy_;
  }

  void embed(NodeId first_new, std::span<const NodeId> leaves) {
    memories_.resize(forest_.size(), size_);
    log_priors_.resize(forest_.size(), shapes_.actions);
    for (NodeId node = first_new; node < forest_.size(); ++node) {
      std::fill_n(log_priors_[node], shapes_.actions, 0);
      if (!forest_.node(node).is_turn()) embed_outcome(node);
    }

    nodes_.clear();
    positions_.clear();
    for (std::size_t tree = 0; tree < leaves.size(); ++tree) {
      if (leaves[tree] < first_new || !forest_.node(leaves[tree]).is_turn()) continue;
      nodes_.push_back(leaves[tree]);
      positions_.push_back(forest_.state(leaves[tree]));
      ++network_calls_[tree];
    }
    if (nodes_.empty()) return;
    net_.tower().forward(model_, positions_, tower_);
    for (int row = 0; row < positions_.size(); ++row) {
      const NodeId node = nodes_[row];
      net_.embed(tower_, row, memories_[node]);
      write_log_policy(tower_.policy_logits[row], forest_.actions(node), log_priors_[node]);
    }
  }

  void embed_outcome(NodeId id) {
    const Node& node = forest_.node(id);
    inputs_.resize(1, detail::outcome_size(model_.spec()));
    detail::write_outcome(model_.spec(), node.rewards, detail::viewpoint(forest_, id),
                          node.is_chance(), inputs_[0]);
    net_.embed_outcomes(inputs_, outputs_);
    std::ranges::copy(outputs_.row(0), memories_[id]);
  }

  /// All paths climb together, a level at a time.
  void back_up(std::span<const NodeId> leaves) {
    for (const NodeId leaf : leaves) forest_.count_visit(leaf);
    nodes_.assign(leaves.begin(), leaves.end());
    while (!nodes_.empty()) {
      inputs_.resize(static_cast<int>(nodes_.size()), size_ + net_.pooled_size() + message_size());
      for (int row = 0; row < inputs_.rows(); ++row) {
        if (net_.pooled_size() > 0) {
          net_.pool_siblings(neighbourhood(forest_.node(nodes_[row]).parent, nodes_[row]).children,
                             inputs_[row] + size_);
        }
        write_message(nodes_[row], inputs_[row] + size_ + net_.pooled_size());
        nodes_[row] = forest_.node(nodes_[row]).parent;
        std::ranges::copy(memories_.row(nodes_[row]), inputs_[row]);
      }
      net_.back_up(inputs_, outputs_);
      for (int row = 0; row < inputs_.rows(); ++row) {
        std::ranges::copy(outputs_.row(row), memories_[nodes_[row]]);
      }
      std::erase_if(nodes_, [&](NodeId node) { return forest_.node(node).parent == kNone; });
    }
  }

  const PackedNeighbourhood& neighbourhood(NodeId id, NodeId left_out = kNone) {
    const Node& node = forest_.node(id);
    seen_.memory.resize(1, size_);
    std::ranges::copy(memories_.row(id), seen_.memory[0]);
    seen_.log_prior = log_priors_[id];
    seen_.child_actions.clear();
    seen_.child_visits.clear();
    seen_.children.resize(0, message_size());
    for (EdgeId edge = node.first_edge; edge < node.end_edge(); ++edge) {
      const auto [action, child] = forest_.edge(edge);
      if (child == kNone || child == left_out) continue;
      const int row = seen_.children.rows();
      seen_.children.resize(row + 1, message_size());
      write_message(child, seen_.children[row]);
      seen_.child_actions.push_back(action);
      seen_.child_visits.push_back(forest_.node(child).visits);
    }
    return seen_;
  }

  int message_size() const { return size_ + shapes_.transition_size() + Shapes::statistics_size(); }

  /// The child's memory, and the transition and the statistics of the edge to it.
  void write_message(NodeId child, float* message) const {
    const detail::EdgeFacts edge = detail::edge_facts(forest_, child);
    float* const transition = std::ranges::copy(memories_.row(child), message).out;
    detail::write_transition(edge, shapes_, transition);
    float* const statistics = transition + shapes_.transition_size();
    detail::write_visits(edge, statistics);
    const float log_prior = log_priors_[forest_.node(child).parent][std::max(edge.action, 0)];
    statistics[detail::kVisitFeatures] = std::exp(log_prior);
    // This is the tanh, at a third of std::tanh's cost.
    const float squared = std::exp(2 * detail::kLogPriorScale * log_prior);
    statistics[detail::kVisitFeatures + 1] = (squared - 1) / (squared + 1);
  }

  const PackedMctsNet& net_;
  const Game& model_;
  Shapes shapes_;
  /// H
  int size_;
  Forest forest_;
  std::vector<NodeId> roots_;
  std::vector<int> network_calls_;
  Buffer memories_;    // [nodes, H]
  Buffer log_priors_;  // [nodes, A], 0 where illegal

  // Room that each simulation uses again.
  std::vector<NodeId> nodes_;
  States positions_;
  PackedTower::Output tower_;
  PackedNeighbourhood seen_;
  Buffer inputs_;
  Buffer outputs_;
  Buffer logits_;
  std::vector<double> log_policy_;
};

}  // namespace

std::unique_ptr<LearnedSearch> make_search(const PackedMctsNet& net, const Game& model) {
  return std::make_unique<PackedSearch>(net, model);
}

}  // namespace mctsnet
