#include "mctsnet/frontier_trace.h"

#include <ranges>
#include <set>

#include "mctsnet/backup_waves.h"
#include "mctsnet/frontier.h"
#include "mctsnet/frozen_tower.h"

namespace mctsnet {
namespace {

class FrontierTracer {
 public:
  FrontierTracer(MctsNet& net, const Game& model, const TraceSettings& settings)
      : net_(net),
        settings_(settings),
        search_(make_search(net, model, {.proving = Proving::kLines}, settings.packed.get(),
                            std::bind_front(&FrontierTracer::embed, this))),
        state_(net, graph_, History::kKeep),
        backups_(net, state_),
        views_(net, detail::Standpoint::kAsRoot) {
    if (settings.packed) frozen_tower_.emplace(*settings.packed, state_);
  }

  void grow(const Turns& turns, int first, int every) {
    frontier_.plant(turns);
    changed_.resize(turns.size());
    for (int done = 0;; ++done) {
      graph_.allow([&](int tree) {
        return frontier_.is_exhausted(tree) ? 0 : settings_.simulations - done;
      });
      if (graph_.searching().empty()) return;
      for (const int tree : graph_.searching()) {
        note_path(tree);
        if (done % every == first && !frontier_.has_solution(tree)) note_frontier(tree);
      }
      frontier_.simulate();
    }
  }

  FrontierTrace replay() {
    FrontierTrace trace{.frontiers = frontiers_, .answered = viewed_, .forest = forest_};
    for (int tree = 0; const NodeId root : forest_.roots()) {
      trace.efforts.push_back(graph_.effort(tree++));
      trace.solved += graph_.proofs().is_proven(root) ? 1 : 0;
    }
    if (frontiers_.empty()) return trace;
    if (frozen_tower_) frozen_tower_->replay(net_);
    backups_.run();
    const Neighbourhood seen = views_.gather(state_);
    trace.sums = sums_of(net_.simulation_policy->forward(net_.for_policy(seen)));
    trace.answers = Answers::from(net_.readout->forward(seen), seen, views_.size());
    return trace;
  }

 private:
  Embedded embed(const States& turns) {
    if (frozen_tower_) return frozen_tower_->embed(turns);
    const torch::AutoGradMode mode(has_gradients_);
    const Embedded embedded = net_.embed(forest_.model(), turns);
    state_.write(graph_.new_turns(), embedded);
    return {embedded.memory.detach(), embedded.log_prior.detach()};
  }

  /// If h follows from the children as they are, only a node's last backup counts.
  bool can_skip_backups() const {
    return net_.backup->reads_first_memory() && !net_.shapes.memory.has_tally;
  }

  void note_path(int tree) {
    const Path& path = forest_.path(tree);
    if (!can_skip_backups()) backups_.add_path(path);
    changed_[tree].insert(path.leaf);
    for (const Step step : path.steps) changed_[tree].insert(step.parent);
  }

  void note_frontier(int tree) {
    view_of_.resize(forest_.size());
    // A child has a greater number than its parent.
    for (const NodeId node : std::views::reverse(changed_[tree])) {
      if (const auto steps = detail::taken_steps(forest_, node);
          can_skip_backups() && !steps.empty())
        backups_.add_path({.steps = {steps.front()}});
      view_of_[node] = views_.size();
      views_.add(state_, node);
      viewed_.push_back(node);
    }
    changed_[tree].clear();

    frontiers_.emplace_back();
    links_of_frontiers_.emplace_back();
    std::vector<std::pair<NodeId, std::int64_t>> waiting{{forest_.roots()[tree], 0}};
    while (!waiting.empty()) {
      const auto [node, arrival] = waiting.back();
      waiting.pop_back();
      for (EdgeId edge = forest_.node(node).first_edge; edge < forest_.node(node).end_edge();
           ++edge) {
        const NodeId child = forest_.edge(edge).child;
        if (child == kNone && !frontier_.is_open(tree, edge)) continue;
        const std::int64_t link = std::ssize(links_above_);
        links_above_.push_back(arrival);
        slots_.push_back((view_of_[node] * net_.shapes.actions) + forest_.edge(edge).action);
        if (child != kNone) {
          waiting.emplace_back(child, link);
        } else {
          frontiers_.back().push_back({node, edge});
          links_of_frontiers_.back().push_back(link);
        }
      }
    }
  }

  /// From [views, A].
  Tensor sums_of(const Tensor& scores) const {
    const auto indices = [&](const auto& list) { return index_tensor(list, net_.options()); };
    Tensor sums = torch::constant_pad_nd(scores.flatten().index_select(0, indices(slots_)), {1, 0});
    // Each round doubles the length of the way that a link has summed.
    Tensor above = indices(links_above_);
    for (int length = 1; length < settings_.simulations; length *= 2) {
      sums = sums + sums.index_select(0, above);
      above = above.index_select(0, above);
    }
    const std::size_t widest =
        std::ranges::max(links_of_frontiers_ | std::views::transform(std::ranges::size));
    std::vector<std::int64_t> padded(widest * frontiers_.size());
    for (std::size_t row = 0; row < frontiers_.size(); ++row)
      std::ranges::copy(links_of_frontiers_[row], &padded[row * widest]);
    const Tensor links = indices(padded);
    return sums.index_select(0, links)
        .masked_fill(links == 0, kLogOfZero)
        .view({std::ssize(frontiers_), -1});
  }

  MctsNet& net_;
  const TraceSettings& settings_;
  bool has_gradients_ = torch::GradMode::is_enabled();
  std::unique_ptr<LearnedSearch> search_;
  SearchGraph& graph_ = search_->graph();
  const Forest& forest_ = graph_.forest();
  detail::Frontier frontier_{*search_};
  detail::SearchState state_;
  std::optional<detail::FrozenTower> frozen_tower_;
  detail::BackupWaves backups_;

  /// By tree, since its last frontier was noted.
  std::vector<std::set<NodeId>> changed_;
  detail::Snapshots views_;
  std::vector<NodeId> viewed_;
  /// By node: its latest among the views.
  std::vector<std::int64_t> view_of_;
  /// A link is an edge at one moment. Link 0 stands above every root and scores nothing; each other
  /// has a slot among the views' scores.
  std::vector<std::int64_t> links_above_{0};
  std::vector<std::int64_t> slots_;
  std::vector<std::vector<Step>> frontiers_;
  std::vector<std::vector<std::int64_t>> links_of_frontiers_;
};

}  // namespace

FrontierTrace trace_frontiers(MctsNet& net, const Game& model, const States& roots,
                              const TraceSettings& settings, int first, int every) {
  Turns turns;
  for (int tree = 0; tree < roots.size(); ++tree) turns.add(roots[tree], 0, tree);
  FrontierTracer tracer(net, model, settings);
  tracer.grow(turns, first, every);
  return tracer.replay();
}

}  // namespace mctsnet
