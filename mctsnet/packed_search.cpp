// The search of search.h without gradients. With no cost for a call, π is simply asked at each
// step of a descent.

#include <algorithm>
#include <cmath>

#include "mctsnet/descent.h"
#include "mctsnet/facts.h"
#include "mctsnet/learned_search.h"
#include "mctsnet/packed_network.h"

namespace mctsnet {
namespace {

using packed::Buffer;

class PackedSearch final : public LearnedSearch {
 public:
  PackedSearch(const PackedMctsNet& net, const Game& model, const GraphSettings& settings)
      : net_(net),
        model_(model),
        shapes_(net.shapes()),
        size_(shapes_.memory.size()),
        graph_(model, settings) {}

  void plant(const Turns& turns) override {
    graph_.plant(turns);
    embed();
  }

  void simulate(PathChooser& chooser) override {
    graph_.descend([&](int tree, NodeId node) { return choose(chooser, tree, node); });
    embed();
    for (const int tree : graph_.searching()) graph_.proofs().prove_path(tree);
    back_up();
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

  SearchGraph& graph() override { return graph_; }

 private:
  struct Climber {
    const Path* path;
    /// In `updated_`, of the node that it has come to.
    int updated_row;
  };

  int choose(PathChooser& chooser, int tree, NodeId node) {
    if (forest_.node(node).is_chance()) {
      return chooser.choose_outcome(tree, model_, forest_.state(node));
    }
    return detail::draw_edge(graph_, chooser, node, ask_policy(node));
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

  void embed() {
    memories_.resize(forest_.size(), size_);
    log_priors_.resize(forest_.size(), shapes_.actions);
    for (NodeId node = graph_.first_new(); node < forest_.size(); ++node) {
      std::fill_n(log_priors_[node], shapes_.actions, 0);
      if (!forest_.node(node).is_turn()) embed_outcome(node);
    }

    const std::vector<NodeId>& turns = graph_.new_turns();
    if (turns.empty()) return;
    positions_.clear();
    for (const NodeId turn : turns) positions_.push_back(forest_.state(turn));
    net_.tower().forward(model_, positions_, tower_);
    for (int row = 0; row < positions_.size(); ++row) {
      const NodeId node = turns[row];
      net_.embed(tower_, row, memories_[node]);
      write_log_policy(tower_.policy_logits[row], forest_.actions(node), log_priors_[node]);
    }
  }

  void embed_outcome(NodeId id) {
    inputs_.resize(1, detail::outcome_size(model_.spec()));
    detail::write_outcome(forest_, id, inputs_[0]);
    net_.embed_outcomes(inputs_, outputs_);
    std::ranges::copy(outputs_.row(0), memories_[id]);
  }

  /// All paths climb together, a level at a time. In a graph a sibling may lie further down the
  /// path, so nothing is written until all have arrived.
  void back_up() {
    climbing_.clear();
    for (const int tree : graph_.searching()) climbing_.push_back({&forest_.path(tree), kNone});
    parents_.clear();
    for (int climbed = 1; !climbing_.empty(); ++climbed) {
      inputs_.resize(static_cast<int>(climbing_.size()),
                     size_ + net_.pooled_size() + message_size());
      for (int row = 0; auto& [path, updated_row] : climbing_) {
        const int level = static_cast<int>(path->steps.size()) - climbed;
        const Step step = path->steps[level];
        float* const pooled = std::ranges::copy(memories_.row(step.parent), inputs_[row++]).out;
        if (net_.pooled_size() > 0)
          net_.pool_siblings(neighbourhood(step.parent, step.edge).children, pooled);
        write_message(climbed == 1 ? memories_.row(path->leaf) : updated_.row(updated_row),
                      step.parent, detail::edge_facts(graph_, *path, level),
                      pooled + net_.pooled_size());
        updated_row = static_cast<int>(parents_.size());
        parents_.push_back(step.parent);
      }
      net_.back_up(inputs_, outputs_);
      updated_.resize(static_cast<int>(parents_.size()), size_);
      for (int row = 0; row < inputs_.rows(); ++row)
        std::ranges::copy(outputs_.row(row), updated_[climbing_[row].updated_row]);
      std::erase_if(climbing_, [&](const Climber& climber) {
        return std::ssize(climber.path->steps) == climbed;
      });
    }
    for (int row = 0; row < std::ssize(parents_); ++row)
      std::ranges::copy(updated_.row(row), memories_[parents_[row]]);
  }

  const PackedNeighbourhood& neighbourhood(NodeId id, EdgeId left_out = kNone) {
    const Node& node = forest_.node(id);
    seen_.memory.resize(1, size_);
    std::ranges::copy(memories_.row(id), seen_.memory[0]);
    seen_.log_prior = log_priors_[id];
    seen_.child_actions.clear();
    seen_.child_visits.clear();
    seen_.children.resize(0, message_size());
    for (EdgeId edge = node.first_edge; edge < node.end_edge(); ++edge) {
      const Edge& own = forest_.edge(edge);
      if (own.visits == 0 || edge == left_out) continue;
      const int row = seen_.children.rows();
      seen_.children.resize(row + 1, message_size());
      write_message(memories_.row(own.child), id, detail::edge_facts(graph_, {id, edge}),
                    seen_.children[row]);
      seen_.child_actions.push_back(own.action);
      seen_.child_visits.push_back(own.visits);
    }
    return seen_;
  }

  int message_size() const { return size_ + shapes_.transition_size() + Shapes::statistics_size(); }

  /// The child's memory, and the transition and the statistics of the edge to it.
  void write_message(std::span<const float> child, NodeId parent, const detail::EdgeFacts& edge,
                     float* message) const {
    float* const transition = std::ranges::copy(child, message).out;
    detail::write_transition(edge, shapes_, transition);
    float* const statistics = transition + shapes_.transition_size();
    detail::write_visits(edge, statistics);
    const float log_prior = log_priors_[parent][std::max(edge.action, 0)];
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
  SearchGraph graph_;
  const Forest& forest_ = graph_.forest();
  Buffer memories_;    // [nodes, H]
  Buffer log_priors_;  // [nodes, A], 0 where illegal

  // Room that each simulation uses again.
  std::vector<Climber> climbing_;
  std::vector<NodeId> parents_;
  Buffer updated_;  // [parents, H]

  States positions_;
  PackedTower::Output tower_;
  PackedNeighbourhood seen_;
  Buffer inputs_;
  Buffer outputs_;
  Buffer logits_;
  std::vector<double> log_policy_;
};

}  // namespace

std::unique_ptr<LearnedSearch> make_search(const PackedMctsNet& net, const Game& model,
                                           const GraphSettings& settings) {
  return std::make_unique<PackedSearch>(net, model, settings);
}

}  // namespace mctsnet
