// The search of search.cpp on Eigen. With no cost for a call, π is simply asked at each
// step of a descent.

#include <algorithm>
#include <cmath>

#include "mctsnet/descent.h"
#include "mctsnet/facts.h"
#include "mctsnet/learned_search.h"
#include "mctsnet/network.h"
#include "mctsnet/packed_network.h"
#include "mctsnet/tally_rule.h"

namespace mctsnet {
namespace {

using packed::Buffer;

class PackedSearch final : public EigenSearch {
 public:
  PackedSearch(const PackedMctsNet& net, const Game& model, const GraphSettings& settings,
               Embedder embedder)
      : net_(net),
        model_(model),
        embedder_(std::move(embedder)),
        shapes_(net.shapes()),
        size_(shapes_.memory.size()),
        graph_(model, settings) {}

  void plant(const Turns& turns) override {
    graph_.plant(turns);
    if (!graph_.settings().reuse_subtree) prior_features_.clear();
    embed();
  }

  void simulate(PathChooser& chooser) override {
    follow([&](int tree, NodeId node) { return choose(chooser, tree, node); });
  }

  void follow(const Forest::EdgeChoice& choice) override {
    graph_.descend(choice);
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

  std::optional<float> log_doubt(NodeId turn) override {
    if (!net_.has_doubt()) return std::nullopt;
    return net_.log_doubt(neighbourhood(turn), forest_.actions(turn));
  }

  std::vector<double> log_policy(NodeId turn) override { return ask_policy(turn); }

  std::vector<float> scores(std::span<const NodeId> turns) override {
    std::vector<float> all;
    all.reserve(turns.size() * shapes_.actions);
    for (const NodeId turn : turns) {
      score_moves(turn, detail::Standpoint::kAsRoot);
      all.insert(all.end(), logits_[0], logits_[0] + shapes_.actions);
    }
    return all;
  }

  std::vector<float> memory(NodeId node) const override {
    return {memories_[node], memories_[node] + size_};
  }

  std::span<float> memory_row(NodeId node) override {
    return {memories_[node], std::size_t(size_)};
  }
  std::span<const float> log_prior_row(NodeId node) const override { return log_priors_.row(node); }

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
    if (forest_.node(node).edge_count == 1) return log_policy_ = {0};
    score_moves(node, detail::Standpoint::kOnPath);
    const ActionList legal = forest_.actions(node);
    write_log_policy(logits_[0], legal, logits_[0]);
    log_policy_.clear();
    for (const Action action : legal) log_policy_.push_back(logits_[0][action]);
    if (std::isnan(log_policy_.front())) {
      throw RunError("the simulation policy is no longer a number: the network has diverged");
    }
    return log_policy_;
  }

  /// Into `logits_`.
  void score_moves(NodeId turn, detail::Standpoint standpoint) {
    if (net_.reads_context()) write_standing(turn, standpoint);
    if (net_.ranks_frontier()) {
      seen_.standing.resize(1, 2 * size_);
      std::ranges::copy(first_memories_.row(turn),
                        std::ranges::copy(memories_.row(turn), seen_.standing[0]).out);
    }
    net_.score_moves(neighbourhood(turn), logits_);
  }

  void write_standing(NodeId turn, detail::Standpoint standpoint) {
    const detail::ContextFacts facts = detail::context_facts(graph_, turn, standpoint);
    seen_.standing.resize(1, (3 * size_) + kStandingFeatures);
    float* features = seen_.standing[0];
    for (const NodeId node : {turn, facts.root, facts.line})
      features = std::ranges::copy(memories_.row(node), features).out;
    float visits = 0;
    for (EdgeId edge = forest_.node(turn).first_edge; edge < forest_.node(turn).end_edge(); ++edge)
      visits += static_cast<float>(forest_.edge_visits(edge));
    const auto depth = static_cast<int>(facts.depth);
    std::ranges::copy(
        std::array{facts.line_share, depth == 0 ? 1.F : 0.F,
                   depth % shapes_.players == 0 ? 1.F : 0.F,
                   facts.depth / (facts.depth + kUsualCount), visits / (visits + kUsualCount)},
        features);
  }

  void embed() override {
    memories_.resize(forest_.size(), size_);
    log_priors_.resize(forest_.size(), shapes_.actions);
    prior_features_.resize(forest_.edge_count());
    for (NodeId node = graph_.first_new(); node < forest_.size(); ++node) {
      std::fill_n(log_priors_[node], shapes_.actions, 0);
      if (!forest_.node(node).is_turn()) embed_outcome(node);
    }
    if (!graph_.new_turns().empty()) embed_turns(graph_.new_turns());
    if (!net_.restarts() && !net_.ranks_frontier()) return;
    first_memories_.resize(forest_.size(), size_);
    for (NodeId node = graph_.first_new(); node < forest_.size(); ++node)
      std::ranges::copy(memories_.row(node), first_memories_[node]);
  }

  void embed_turns(std::span<const NodeId> turns) {
    positions_.clear();
    for (const NodeId turn : turns) positions_.push_back(forest_.state(turn));
    if (embedder_) {
      const Embedded embedded = embedder_(positions_);
      spread(to_vector<float>(embedded.memory), turns, memories_);
      spread(to_vector<float>(embedded.log_prior), turns, log_priors_);
      return;
    }
    net_.tower().forward(model_, positions_, tower_);
    net_.embed(tower_, outputs_);
    for (int row = 0; const NodeId node : turns) {
      std::ranges::copy(outputs_.row(row), memories_[node]);
      write_log_policy(tower_.policy_logits[row++], forest_.actions(node), log_priors_[node]);
    }
  }

  static void spread(const std::vector<float>& rows, std::span<const NodeId> nodes,
                     Buffer& by_node) {
    for (std::size_t row = 0; row < nodes.size(); ++row)
      std::copy_n(&rows[row * by_node.width()], by_node.width(), by_node[nodes[row]]);
  }

  void embed_outcome(NodeId id) {
    inputs_.resize(1, detail::outcome_size(model_.spec()));
    detail::write_outcome(forest_, id, inputs_[0]);
    net_.embed_outcomes(inputs_, outputs_);
    std::ranges::copy(outputs_.row(0), memories_[id]);
  }

  /// All paths climb together, a level at a time. In a graph a sibling may lie further down the
  /// path, so nothing is written until all have arrived.
  void back_up() override {
    climbing_.clear();
    for (const int tree : graph_.searching()) climbing_.push_back({&forest_.path(tree), kNone});
    parents_.clear();
    for (int climbed = 1; !climbing_.empty(); ++climbed) {
      inputs_.resize(static_cast<int>(climbing_.size()),
                     size_ + net_.pooled_size() + message_size());
      for (int row = 0; auto& [path, updated_row] : climbing_) {
        const int level = static_cast<int>(path->steps.size()) - climbed;
        const Step step = path->steps[level];
        write_step(step, climbed == 1 ? memories_.row(path->leaf) : updated_.row(updated_row),
                   detail::edge_facts(graph_, *path, level), inputs_[row++]);
        updated_row = static_cast<int>(parents_.size());
        parents_.push_back(step.parent);
      }
      net_.back_up(inputs_, outputs_);
      updated_.resize(static_cast<int>(parents_.size()), size_);
      for (int row = 0; row < inputs_.rows(); ++row) {
        const int place = climbing_[row].updated_row;
        std::ranges::copy(outputs_.row(row), updated_[place]);
        if (shapes_.memory.has_tally) {
          detail::TallyRule(shapes_).back_up(memories_[parents_[place]],
                                             inputs_[row] + size_ + net_.pooled_size(),
                                             updated_[place]);
        }
      }
      std::erase_if(climbing_, [&](const Climber& climber) {
        return std::ssize(climber.path->steps) == climbed;
      });
    }
    for (int row = 0; row < std::ssize(parents_); ++row)
      std::ranges::copy(updated_.row(row), memories_[parents_[row]]);
  }

  /// One row for PackedMctsNet::back_up.
  void write_step(Step step, std::span<const float> child, const detail::EdgeFacts& facts,
                  float* row) {
    float* const pooled =
        std::ranges::copy((net_.restarts() ? first_memories_ : memories_).row(step.parent), row)
            .out;
    float* const message = pooled + net_.pooled_size();
    write_message(child, step, facts, message);
    if (net_.pooled_size() == 0) return;
    neighbourhood(step.parent, step.edge);
    Buffer& heard = seen_.children;
    if (net_.restarts()) {
      heard.resize(heard.rows() + 1, message_size());
      std::copy_n(message, message_size(), heard[heard.rows() - 1]);
    }
    net_.pool_siblings(heard, pooled);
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
      write_message(memories_.row(own.child), {id, edge}, detail::edge_facts(graph_, {id, edge}),
                    seen_.children[row]);
      seen_.child_actions.push_back(own.action);
      seen_.child_visits.push_back(own.visits);
    }
    return seen_;
  }

  int message_size() const { return size_ + shapes_.transition_size() + Shapes::statistics_size(); }

  /// The child's memory, and the transition and the statistics of the edge to it.
  void write_message(std::span<const float> child, Step step, const detail::EdgeFacts& edge,
                     float* message) {
    float* const transition = std::ranges::copy(child, message).out;
    detail::write_transition(edge, shapes_, transition);
    float* const statistics = transition + shapes_.transition_size();
    detail::write_visits(edge, statistics);
    std::optional<std::array<float, 2>>& of_prior = prior_features_[step.edge];
    if (!of_prior) {
      const float log_prior = log_priors_[step.parent][std::max(edge.action, 0)];
      of_prior = {std::exp(log_prior), std::tanh(detail::kLogPriorScale * log_prior)};
    }
    std::ranges::copy(*of_prior, statistics + detail::kVisitFeatures);
  }

  const PackedMctsNet& net_;
  const Game& model_;
  Embedder embedder_;
  Shapes shapes_;
  /// H
  int size_;
  SearchGraph graph_;
  const Forest& forest_ = graph_.forest();
  Buffer memories_;        // [nodes, H]
  Buffer first_memories_;  // The same, if β or π reads them.
  Buffer log_priors_;      // [nodes, A], 0 where illegal
  /// By edge: the last two of its statistics, once they have been needed.
  std::vector<std::optional<std::array<float, 2>>> prior_features_;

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

std::unique_ptr<EigenSearch> make_search(const PackedMctsNet& net, const Game& model,
                                         const GraphSettings& settings, Embedder embedder) {
  return std::make_unique<PackedSearch>(net, model, settings, std::move(embedder));
}

}  // namespace mctsnet
