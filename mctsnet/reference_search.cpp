#include "mctsnet/reference_search.h"

#include "mctsnet/features.h"
#include "mctsnet/tally.h"

namespace mctsnet {
namespace {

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
           joined([](const Trace& trace) { return trace.answers.visits; }),
           joined([](const Trace& trace) { return trace.answers.move_logits; }),
           joined([](const Trace& trace) { return trace.answers.log_doubt; })},
          joined([](const Trace& trace) { return trace.path_log_probability; }),
          joined([](const Trace& trace) { return trace.path_entropy; }),
          joined([](const Trace& trace) { return trace.path_length; })};
}

class ReferenceSearch {
 public:
  ReferenceSearch(MctsNet& net, const Game& model, PathChooser& chooser,
                  const TraceSettings& settings)
      : net_(net),
        chooser_(chooser),
        settings_(settings),
        graph_(model, graph_settings_of(settings)) {}

  Trace run(StateView state) {
    Turns root;
    root.add(state, 0, 0);
    graph_.plant(root);
    embed();
    allow_traced(graph_, settings_, 0);
    std::vector<Trace> moments{{.answers = read_out()}};
    for (int m = 1; m <= settings_.simulations; ++m) {
      log_probability_ = entropy_ = length_ = torch::zeros({1, 1}, net_.options());
      if (!graph_.searching().empty()) {
        graph_.descend([this](int /*tree*/, NodeId node) { return draw(node); });
        embed();
        graph_.proofs().prove_path(0);
        back_up(forest_.path(0));
      }
      allow_traced(graph_, settings_, m);
      moments.push_back({read_out(), log_probability_, entropy_ / length_.clamp_min(1), length_});
    }
    return join_traces(moments, 0);
  }

 private:
  /// a ~ π(· | h), over the moves that are open.
  int draw(NodeId node) {
    if (forest_.node(node).is_chance())
      return chooser_.choose_outcome(0, forest_.model(), forest_.state(node));
    const Neighbourhood seen = [&] {
      const torch::AutoGradMode mode(torch::GradMode::is_enabled() &&
                                     !settings_.detach_policy_inputs);
      return net_.for_policy(neighbourhood(node));
    }();
    const ActionList open = graph_.open_edges(node);
    const Tensor log_policy = net_.simulation_policy->forward(seen)
                                  .masked_select(seen.legal)
                                  .index_select(0, indices({open.begin(), open.end()}))
                                  .log_softmax(0);
    const int choice = chooser_.choose(0, to_vector<double>(log_policy), false);
    log_probability_ = log_probability_ + log_policy[choice];
    entropy_ = entropy_ - (log_policy.exp() * log_policy).sum();
    length_ = length_ + 1;
    return open[choice];
  }

  /// h = ε(state), for each new node.
  void embed() {
    for (NodeId node = graph_.first_new(); node < forest_.size(); ++node) {
      if (forest_.node(node).is_turn()) {
        const Embedded turn = net_.embed(forest_.model(), forest_.states(std::array{node}));
        memory_.push_back(turn.memory);
        log_prior_.push_back(turn.log_prior);
      } else {
        detail::OutcomeFeatures outcome(graph_.spec());
        outcome.add(forest_, node);
        memory_.push_back(outcome.embed(net_));
        log_prior_.push_back(torch::zeros({1, net_.shapes.actions}, net_.options()));
      }
      first_memory_.push_back(memory_.back());
    }
  }

  /// h_parent = β(h_parent, h_child, edge), along the path that was taken.
  void back_up(const Path& path) {
    std::vector<Edges> edges;
    for (int level = 0; level < std::ssize(path.steps); ++level) {
      const Step step = path.steps[level];
      edges.push_back(edges_of(step.parent, {detail::edge_facts(graph_, path, level)}));
      if (net_.backup->reads_first_memory()) edges.back().first_memory = first_memory_[step.parent];
      if (!net_.backup->reads_siblings()) continue;
      const auto [memories, others, actions] = children_of(step.parent, step.edge);
      edges.back().siblings = net_.backup->pool_siblings({memories, others, 0 * actions, 1});
    }
    Tensor child = memory_[path.leaf];
    for (int level = static_cast<int>(edges.size()) - 1; level >= 0; --level) {
      Tensor& parent = memory_[path.steps[level].parent];
      child = parent = net_.back_up(parent, child, edges[level]);
    }
  }

  /// ρ
  Answers read_out() {
    const Neighbourhood seen = neighbourhood(forest_.roots().front());
    return Answers::from(net_.readout->forward(seen), seen, 1);
  }

  // The rest only lays out what the networks are shown.

  Tensor indices(const std::vector<std::int64_t>& list) const {
    return index_tensor(list, net_.options());
  }

  Edges edges_of(NodeId parent, const std::vector<detail::EdgeFacts>& facts) const {
    detail::EdgeFeatures features(net_.shapes);
    std::vector<std::int64_t> actions;
    for (const detail::EdgeFacts& edge : facts) {
      features.add(edge);
      actions.push_back(std::max(edge.action, 0));
    }
    return features.to_edges(log_prior_[parent][0].index_select(0, indices(actions)));
  }

  /// Their memories, edges and actions.
  std::tuple<Tensor, Edges, Tensor> children_of(NodeId node, EdgeId left_out = kNone) const {
    std::vector<Tensor> memories{torch::empty({0, net_.shapes.memory.size()}, net_.options())};
    std::vector<detail::EdgeFacts> facts;
    std::vector<std::int64_t> actions;
    for (const Step step : detail::taken_steps(forest_, node, left_out)) {
      memories.push_back(memory_[forest_.edge(step.edge).child]);
      facts.push_back(detail::edge_facts(graph_, step));
      actions.push_back(forest_.edge(step.edge).action);
    }
    return {torch::cat(memories), edges_of(node, facts), indices(actions)};
  }

  Neighbourhood neighbourhood(NodeId node) const {
    std::vector<float> counts(net_.shapes.actions, -1);
    for (EdgeId edge = forest_.node(node).first_edge; edge < forest_.node(node).end_edge(); ++edge)
      counts[forest_.edge(edge).action] = static_cast<float>(forest_.edge_visits(edge));
    const Tensor visits = float_tensor(counts, {1, net_.shapes.actions}, net_.options());
    const auto [memories, edges, actions] = children_of(node);
    const detail::ContextFacts context =
        detail::context_facts(graph_, node, detail::Standpoint::kOnPath);
    Neighbourhood seen{
        .memory = memory_[node].clone(),  // A copy made without gradients has none.
        .legal = visits >= 0,
        .log_prior = log_prior_[node].clone(),
        .visits = visits.relu(),
        .child_memory = memories,
        .child_parent = 0 * actions,
        .child_slot = actions,
        .edges = edges,
        .context = detail::context_of(std::array{context},
                                      torch::cat({memory_[context.root], memory_[context.line]})),
        .first_memory = first_memory_[node].clone()};
    detail::name_tally(net_.shapes, seen);
    return seen;
  }

  MctsNet& net_;
  PathChooser& chooser_;
  TraceSettings settings_;
  SearchGraph graph_;
  const Forest& forest_ = graph_.forest();
  /// By node: [1, H] twice, and [1, A].
  std::vector<Tensor> memory_;
  std::vector<Tensor> first_memory_;
  std::vector<Tensor> log_prior_;
  /// [1, 1]: sums over the draws of the current simulation.
  Tensor log_probability_;
  Tensor entropy_;
  Tensor length_;
};

/// One tree's share of a chooser.
class PathsOfTree final : public PathChooser {
 public:
  PathsOfTree(PathChooser& all, int tree) : all_(all), tree_(tree) {}

  int choose(int /*tree*/, std::span<const double> log_probabilities, bool by_chance) override {
    return all_.choose(tree_, log_probabilities, by_chance);
  }

 private:
  PathChooser& all_;
  int tree_;
};

}  // namespace

Trace trace_reference_search(MctsNet& net, const Game& model, const States& roots,
                             PathChooser& chooser, const TraceSettings& settings) {
  check(settings.simulations > 0, "the reference search simulates");
  std::vector<Trace> traces;
  traces.reserve(roots.size());
  for (int tree = 0; tree < roots.size(); ++tree) {
    PathsOfTree own(chooser, tree);
    traces.push_back(ReferenceSearch(net, model, own, settings).run(roots[tree]));
  }
  return join_traces(traces, 1);
}

}  // namespace mctsnet
