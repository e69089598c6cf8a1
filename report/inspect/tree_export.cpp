#include "report/inspect/tree_export.h"

#include <array>
#include <limits>

#include <nlohmann/json.hpp>

#include "core/files.h"
#include "core/safetensors.h"
#include "games/move_text.h"

namespace mctsnet {
namespace {

constexpr FileFormat kTreesFormat{"mctsnet search trees", 1};
constexpr float kUnknown = std::numeric_limits<float>::quiet_NaN();

/// JSON writes kUnknown as null.
float root_value(const Game& game, const SearchLog& log, int node,
                 const std::optional<PlayerValues>& onward) {
  return onward ? value_at_root(game.spec(), log, node, *onward) : kUnknown;
}

/// The last of each node.
std::vector<const SearchLog::Update*> last_updates(const SearchLog& log) {
  std::vector<const SearchLog::Update*> last(log.nodes.size());
  for (const SearchLog::Step& step : log.steps) {
    for (const SearchLog::Update& update : step.path) last[update.node] = &update;
  }
  return last;
}

Json update_json(const Game& game, const SearchLog& log, const SearchLog::Update& update) {
  return {{"visits", update.visits},
          {"value", root_value(game, log, update.node, update.values)},
          {"descent_policy", update.descent_policy},
          {"memory", update.memory}};
}

/// Arrays that grow by a row at a time.
class Columns {
 public:
  void add(const std::string& name, int value) { append(name, "I32", std::array{value}, false); }
  void add(const std::string& name, float value) { append(name, "F32", std::array{value}, false); }
  void add(const std::string& name, const std::vector<float>& row) {
    if (!row.empty()) append(name, "F32", row, true);
  }

  Safetensors& content() { return content_; }

 private:
  template <class Row>
  void append(const std::string& name, const char* type, const Row& row, bool is_matrix) {
    StoredArray& array = content_.arrays[name];
    if (array.shape.empty()) {
      array = {.dtype = type, .shape = {0}};
      if (is_matrix) array.shape.push_back(std::ssize(row));
    }
    ++array.shape.front();
    array.bytes.append(reinterpret_cast<const char*>(row.data()), std::span(row).size_bytes());
  }

  Safetensors content_;
};

void add_tree(const Game& game, const SearchLog& log, int position, int first_node,
              Columns& columns) {
  const std::vector<const SearchLog::Update*> last = last_updates(log);
  for (int index = 0; index < std::ssize(log.nodes); ++index) {
    const SearchLog::TreeNode& node = log.nodes[index];
    columns.add("node.position", position);
    columns.add("node.parent", node.parent == kNone ? kNone : first_node + node.parent);
    columns.add("node.action", node.action);
    columns.add("node.simulation", node.simulation);
    columns.add("node.visits", last[index]->visits);
    columns.add("node.value", root_value(game, log, index, last[index]->values));
    columns.add("node.exact", root_value(game, log, index, node.exact));
    columns.add("node.memory", last[index]->memory);
  }
  for (const SearchLog::Step& step : log.steps) {
    columns.add("step.position", position);
    columns.add("step.simulation", step.simulations);
    columns.add("step.action", step.decision.action);
    columns.add("step.policy", step.decision.policy);
    columns.add("step.value", step.decision.value_for_mover.value_or(kUnknown));
    for (const SearchLog::Update& update : step.path) {
      columns.add("update.node", first_node + update.node);
      columns.add("update.simulation", step.simulations);
      columns.add("update.visits", update.visits);
      columns.add("update.memory", update.memory);
    }
  }
}

}  // namespace

Json tree_json(const Game& game, const Line& line, const SearchLog& log) {
  const std::vector<State> states = true_states(game, line.state, log);
  const auto text_at = [&](int node, Action action) {
    return game.action_text(states[node].empty() ? line.state : states[node], action);
  };
  const std::vector<const SearchLog::Update*> last = last_updates(log);
  Json tree{{"position", line_text(game, line)}};
  for (int index = 0; index < std::ssize(log.nodes); ++index) {
    const SearchLog::TreeNode& node = log.nodes[index];
    Json entry{{"parent", node.parent == kNone ? Json() : Json(node.parent)},
               {"move", node.parent == kNone ? Json() : Json(text_at(node.parent, node.action))},
               {"simulation", node.simulation},
               {"mover", node.actions.empty() ? Json() : Json(node.mover)},
               {"moves", Json::array()},
               {"exact", root_value(game, log, index, node.exact)}};
    for (const Action action : node.actions) entry["moves"].push_back(text_at(index, action));
    entry.update(update_json(game, log, *last[index]));
    tree["nodes"].push_back(std::move(entry));
  }
  for (const SearchLog::Step& step : log.steps) {
    Json entry{{"move", text_at(0, step.decision.action)},
               {"value", step.decision.value_for_mover.value_or(kUnknown)}};
    for (const Action action : log.nodes.front().actions) {
      entry["policy"].push_back(step.decision.policy[action]);
    }
    for (const SearchLog::Update& update : step.path) {
      entry["path"].push_back({{"node", update.node}});
      entry["path"].back().update(update_json(game, log, update));
    }
    tree["steps"].push_back(std::move(entry));
  }
  return tree;
}

void check_export_file(const std::filesystem::path& file) {
  if (file.extension() != ".json" && file.extension() != ".safetensors") {
    throw InputError("{}: the name must end in .json or .safetensors", file.string());
  }
  refuse_other_file(file, fmt::format(R"("format":"{}")", kTreesFormat.name), "exported trees");
}

void export_trees(const std::filesystem::path& file, const Game& game, std::span<const Line> lines,
                  std::span<const SearchLog> logs) {
  check_export_file(file);
  if (file.extension() == ".json") {
    Json all{{"format", kTreesFormat.name},
             {"format_version", kTreesFormat.version},
             {"game", game.spec().identity()}};
    for (std::size_t index = 0; index < logs.size(); ++index) {
      all["trees"].push_back(tree_json(game, lines[index], logs[index]));
    }
    return write_file(file, json_text(all) + '\n');
  }
  Columns columns;
  Json positions;
  for (int index = 0, first_node = 0; index < std::ssize(logs); ++index) {
    add_tree(game, logs[index], index, first_node, columns);
    first_node += static_cast<int>(logs[index].nodes.size());
    positions.push_back(line_text(game, lines[index]));
  }
  columns.content().metadata = {{"game", game.spec().identity()},
                                {"positions", json_text(positions)}};
  write_safetensors(file, kTreesFormat, columns.content());
}

}  // namespace mctsnet
