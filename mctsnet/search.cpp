// MCTSnet's search over B trees in step, on LibTorch and without gradients: one call of the tower a
// simulation, and one of the backup for each level of the deepest path. trace.cpp adds gradients,
// and reference_search.h is the same algorithm for one tree.
//
// In a tree, π is evaluated for the nodes that a simulation changed, so a descent touches no
// tensor. In a graph, or if π reads the root's context, any simulation may change any node's π, so
// it is evaluated for each level on the way down.

#include <cmath>
#include <numeric>
#include <utility>

#include "mctsnet/backup_waves.h"
#include "mctsnet/descent.h"
#include "mctsnet/learned_search.h"
#include "mctsnet/packed_network.h"
#include "mctsnet/trace.h"

namespace mctsnet {
namespace {

using detail::Standpoint;

class BatchedSearch final : public LearnedSearch {
 public:
  BatchedSearch(MctsNet& net, const Game& model, const GraphSettings& settings,
                const PackedMctsNet* copy, Embedder embedder)
      : net_(net),
        model_(model),
        embedder_(std::move(embedder)),
        eigen_(copy != nullptr ? make_search(*copy, model, settings, embedder_) : nullptr),
        has_eigen_backup_(copy != nullptr && copy->has_backup()),
        has_eigen_policy_(copy != nullptr && copy->has_policy()),
        own_graph_(model, settings),
        graph_(eigen_ ? eigen_->graph() : own_graph_),
        state_(net, graph_, History::kDrop),
        backups_(net, state_) {
    use_one_torch_thread();
  }

  void plant(const Turns& turns) override {
    const torch::NoGradGuard no_gradients;
    eigen_ ? eigen_->plant(turns) : graph_.plant(turns);
    if (!graph_.settings().reuse_subtree) {
      state_.memory.clear();
      state_.log_priors.clear();
    }
    embed();
    if (keeps_policy()) refresh_policy(roots());
  }

  void simulate(PathChooser& chooser) override {
    const std::vector<NodeId> changed = grow([&] { descend(chooser); });
    if (keeps_policy()) refresh_policy(changed);
  }

  void follow(const Forest::EdgeChoice& choose) override {
    grow([&] { graph_.descend(choose); });
  }

  TurnAnswers answer(std::span<const NodeId> turns) override {
    const Answers answers = read_out(turns);
    return {.log_policies = to_vector<float>(answers.log_policy),
            .values = ValueCoding(model_.spec())
                          .values_by_seat(answers.value_logits, model_, forest().states(turns))};
  }

  std::optional<float> log_doubt(NodeId turn) override {
    const Tensor doubt = read_out(std::array{turn}).log_doubt;
    return doubt.defined() ? std::optional(doubt.item<float>()) : std::nullopt;
  }

  std::vector<double> log_policy(NodeId turn) override {
    if (has_eigen_policy_) return eigen_->log_policy(turn);
    if (!keeps_policy()) refresh_policy(std::array{turn});
    const Node& node = forest().node(turn);
    return {edge_log_policy_.begin() + node.first_edge, edge_log_policy_.begin() + node.end_edge()};
  }

  std::vector<float> scores(std::span<const NodeId> turns) override {
    if (has_eigen_policy_) return eigen_->scores(turns);
    const torch::NoGradGuard no_gradients;
    return to_vector<float>(net_.simulation_policy->forward(net_.for_policy(as_roots(turns))));
  }

  std::vector<float> memory(NodeId node) const override {
    return to_vector<float>(state_.memory.read(std::span(&node, 1)));
  }

  SearchGraph& graph() override { return graph_; }

 private:
  bool keeps_policy() const {
    return !has_eigen_policy_ && !graph_.settings().transpositions && !net_.reads_context() &&
           !(model_.spec().is_puzzle && net_.simulation_policy->ranks_frontier());
  }

  /// Returns the nodes of the paths.
  std::vector<NodeId> grow(const std::function<void()>& descent) {
    const torch::NoGradGuard no_gradients;
    // Autograd's bookkeeping is a good part of so small an operation. An embedder may need it.
    std::optional<at::AutoDispatchBelowADInplaceOrView> no_bookkeeping;
    if (!embedder_ && net_.options().device().is_cpu()) no_bookkeeping.emplace();
    descent();
    if (eigen_) eigen_->embed();
    embed();
    std::vector<NodeId> changed;
    for (const int tree : graph_.searching()) {
      graph_.proofs().prove_path(tree);
      for (const Step step : forest().path(tree).steps) changed.push_back(step.parent);
    }
    back_up(changed);
    for (const int tree : graph_.searching()) changed.push_back(forest().path(tree).leaf);
    return changed;
  }

  Neighbourhood as_roots(std::span<const NodeId> turns) const {
    detail::Snapshots now(net_, Standpoint::kAsRoot);
    for (const NodeId turn : turns) now.add(state_, turn);
    return now.gather(state_);
  }

  Answers read_out(std::span<const NodeId> turns) {
    const torch::NoGradGuard no_gradients;
    const Neighbourhood seen = as_roots(turns);
    return Answers::from(net_.readout->forward(seen), seen, static_cast<int>(turns.size()));
  }

  void descend(PathChooser& chooser) {
    const auto choose = [&](int tree, NodeId id) {
      const Node& node = forest().node(id);
      if (node.is_chance()) return chooser.choose_outcome(tree, model_, forest().state(id));
      if (has_eigen_policy_) return detail::draw_edge(graph_, chooser, id, eigen_->log_policy(id));
      return detail::draw_edge(
          graph_, chooser, id,
          std::span(edge_log_policy_).subspan(node.first_edge, node.edge_count));
    };
    const Forest::BeforeChoices refresh = std::bind_front(&BatchedSearch::refresh_policy, this);
    graph_.descend(choose, keeps_policy() || has_eigen_policy_ ? nullptr : refresh);
  }

  /// [nodes, width]
  template <class Row>
  Tensor from_eigen(std::span<const NodeId> nodes, Row row, std::int64_t width) const {
    std::vector<float> values;
    for (const NodeId node : nodes)
      std::ranges::copy(std::invoke(row, *eigen_, node), std::back_inserter(values));
    return float_tensor(values, {std::ssize(nodes), width}, net_.options());
  }

  /// Both sides keep every memory.
  void back_up(std::span<const NodeId> parents) {
    const std::int64_t size = net_.shapes.memory.size();
    if (has_eigen_backup_) {
      eigen_->back_up();
      state_.memory.write(parents, from_eigen(parents, &EigenSearch::memory_row, size));
      return;
    }
    backups_.add_last_paths();
    backups_.run();
    if (!eigen_) return;
    const std::vector<float> rows = to_vector<float>(state_.memory.read(parents));
    for (std::int64_t row = 0; const NodeId parent : parents)
      std::copy_n(&rows[size * row++], size, eigen_->memory_row(parent).begin());
  }

  void embed() {
    if (eigen_) {
      std::vector<NodeId> nodes(forest().size() - graph_.first_new());
      std::iota(nodes.begin(), nodes.end(), graph_.first_new());
      state_.write(nodes, {from_eigen(nodes, &EigenSearch::memory_row, net_.shapes.memory.size()),
                           from_eigen(nodes, &EigenSearch::log_prior_row, net_.shapes.actions)});
      return;
    }
    if (const std::vector<NodeId>& turns = graph_.new_turns(); !turns.empty()) {
      const States positions = forest().states(turns);
      state_.write(turns, embedder_ ? embedder_(positions) : net_.embed(model_, positions));
    }
    detail::NewOutcomes outcomes(net_, state_);
    outcomes.add_last_nodes();
    outcomes.embed();
  }

  void refresh_policy(std::span<const NodeId> nodes) {
    const torch::NoGradGuard no_gradients;
    const Forest& forest = graph_.forest();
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
        edge_log_policy_[edge] =
            log_policy[(index * net_.shapes.actions) + forest.edge(edge).action];
      }
    }
  }

  MctsNet& net_;
  const Game& model_;
  Embedder embedder_;
  /// Null, or the search on a copy that lacks β or π.
  std::unique_ptr<EigenSearch> eigen_;
  bool has_eigen_backup_;
  bool has_eigen_policy_;
  SearchGraph own_graph_;
  SearchGraph& graph_;
  detail::SearchState state_;
  detail::BackupWaves backups_;
  /// For each edge of a turn, π's log-probability as it stands.
  std::vector<double> edge_log_policy_;
};

}  // namespace

std::unique_ptr<LearnedSearch> make_search(MctsNet& net, const Game& model,
                                           const GraphSettings& settings, const PackedMctsNet* copy,
                                           Embedder embedder) {
  if (copy != nullptr && copy->has_backup() && copy->has_policy())
    return make_search(*copy, model, settings, std::move(embedder));
  return std::make_unique<BatchedSearch>(net, model, settings, copy, std::move(embedder));
}

}  // namespace mctsnet
