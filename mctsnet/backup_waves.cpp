#include "mctsnet/backup_waves.h"

namespace mctsnet::detail {

void BackupWaves::add_last_paths() {
  for (const int tree : state_.graph.searching()) add_path(state_.graph.forest().path(tree));
}

BackupWaves::Message BackupWaves::message_of(Step step, const EdgeFacts& facts) const {
  return {state_.memory.row(state_.graph.forest().edge(step.edge).child), facts,
          (state_.log_priors.row(step.parent) * net_.shapes.actions) + std::max(facts.action, 0)};
}

void BackupWaves::add_path(const Path& path) {
  const SearchGraph& graph = state_.graph;
  TreeMemory& memory = state_.memory;
  // In a graph a sibling may lie further down the path, so all are seen before any is renewed.
  std::vector<std::vector<Message>> siblings(path.steps.size());
  for (std::size_t level = 0; net_.backup->reads_siblings() && level < path.steps.size(); ++level) {
    for (const Step other :
         taken_steps(graph.forest(), path.steps[level].parent, path.steps[level].edge))
      siblings[level].push_back(message_of(other, edge_facts(graph, other)));
  }

  for (int level = static_cast<int>(path.steps.size()) - 1; level >= 0; --level) {
    const NodeId parent = path.steps[level].parent;
    const Message child = message_of(path.steps[level], edge_facts(graph, path, level));
    std::size_t number = std::max(ready_at(child.row), ready_at(memory.row(parent)));
    for (const Message& sibling : siblings[level]) number = std::max(number, ready_at(sibling.row));
    if (number == waves_.size()) waves_.emplace_back();

    Wave& wave = waves_[number];
    wave.siblings.insert(wave.siblings.end(), siblings[level].begin(), siblings[level].end());
    wave.owners.resize(wave.siblings.size(), std::ssize(wave.parents));
    wave.children.push_back(child);
    wave.parents.push_back(memory.row(parent));
    if (net_.backup->reads_first_memory()) wave.firsts.push_back(memory.first_row(parent));
    const std::int64_t output = wave.outputs.emplace_back(memory.renew(parent));
    if (output >= std::ssize(ready_at_)) ready_at_.resize(output + 1);
    ready_at_[output] = number + 1;
  }
}

std::vector<Edges> BackupWaves::edges_of(std::vector<Message> Wave::* messages) const {
  EdgeFeatures features(net_.shapes);
  std::vector<std::int64_t> prior_places;
  std::vector<std::int64_t> sizes;
  for (const Wave& wave : waves_) {
    sizes.push_back(std::ssize(wave.*messages));
    for (const Message& message : wave.*messages) {
      features.add(message.facts);
      prior_places.push_back(message.prior_place);
    }
  }
  const Edges all = features.to_edges(state_.log_priors.read_entries(prior_places));
  const std::vector<Tensor> transitions = all.transition.split_with_sizes(sizes);
  const std::vector<Tensor> statistics = all.statistics.split_with_sizes(sizes);
  std::vector<Edges> by_wave(waves_.size());
  for (std::size_t wave = 0; wave < waves_.size(); ++wave)
    by_wave[wave] = {transitions[wave], statistics[wave]};
  return by_wave;
}

void BackupWaves::run() {
  if (waves_.empty()) return;
  const bool has_siblings = net_.backup->reads_siblings();
  std::vector<Edges> edges = edges_of(&Wave::children);
  const std::vector<Edges> of_siblings =
      has_siblings ? edges_of(&Wave::siblings) : std::vector<Edges>();
  for (std::size_t number = 0; number < waves_.size(); ++number) {
    const Wave& wave = waves_[number];
    const std::int64_t count = std::ssize(wave.parents);
    std::vector<std::int64_t> rows = wave.parents;
    for (const Message& child : wave.children) rows.push_back(child.row);
    for (const Message& sibling : wave.siblings) rows.push_back(sibling.row);
    rows.insert(rows.end(), wave.firsts.begin(), wave.firsts.end());
    const std::vector<Tensor> memories = state_.memory.read_rows(rows).split_with_sizes(
        {count, count, std::ssize(wave.siblings), std::ssize(wave.firsts)});

    if (!wave.firsts.empty()) edges[number].first_memory = memories[3];
    if (has_siblings) {
      edges[number].siblings = net_.backup->pool_siblings(
          {memories[2], of_siblings[number], index_tensor(wave.owners, net_.options()), count});
    }
    state_.memory.write_rows(wave.outputs, net_.back_up(memories[0], memories[1], edges[number]));
    for (const std::int64_t row : wave.outputs) ready_at_[row] = 0;
  }
  waves_.clear();
}

}  // namespace mctsnet::detail
