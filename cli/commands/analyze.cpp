#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include "agents/lineup.h"
#include "agents/stored_networks.h"
#include "core/files.h"
#include "eval/keys.h"
#include "jobs/command.h"
#include "report/inspect/analysis.h"
#include "report/inspect/replay.h"
#include "report/inspect/tree_export.h"

namespace mctsnet::cli {
namespace {

constexpr int kMaxReplayedSimulations = 2000;
constexpr int kMaxExportedSimulations = 300'000;

/// Which positions get exact values.
class Oracle {
 public:
  Oracle(const Config& config, const GamePtr& game, int positions) {
    constexpr double kQuickSeconds = 3;
    const std::string mode = config["exact"].one_of({"auto", "always", "never"});
    const GameSpec& spec = game->spec();
    if (mode == "always" && !spec.has_solver) config["exact"].fail(spec.name + " has no solver");
    if (mode == "never" || !spec.has_solver) return;
    SolverLimits limits = read_solver_limits(config["solver"]);
    if (mode == "auto") limits.seconds = std::min(limits.seconds, kQuickSeconds);
    solvers_ = solvers_for(game, limits);
    // One position is worth a try at any ply that the solver may reach.
    first_ply_ = mode == "auto" && positions > 1 ? spec.landmarks.exact_from_ply
                                                 : spec.landmarks.solvable_from_ply;
    tree_seconds_ = limits.seconds;
  }

  std::vector<std::optional<Solution>> solve(std::span<const Line> lines, ThreadPool& pool) const {
    std::vector<std::optional<Solution>> solutions(lines.size());
    if (!solvers_) return solutions;
    States reached;
    for (const Line& line : lines) {
      if (line.ply() >= first_ply_) reached.push_back(line.state);
    }
    const std::vector<std::optional<Solution>> found = solve_all(reached, solvers_, pool);
    for (std::size_t index = 0, next = 0; index < lines.size(); ++index) {
      if (lines[index].ply() >= first_ply_) solutions[index] = found[next++];
    }
    if (const auto unsolved =
            std::ranges::count(solutions, false, &std::optional<Solution>::has_value);
        unsolved > 0) {
      spdlog::info(
          "no exact values for {} position{}: before ply {}, or beyond the solver's limits",
          unsolved, unsolved == 1 ? "" : "s", first_ply_);
    }
    return solutions;
  }

  void solve_nodes(const Game& game, const Line& line, SearchLog& log) const {
    solve_tree(game, line.state, *solvers_(), log, tree_seconds_);
  }

 private:
  SolverFactory solvers_;
  int first_ply_ = 0;
  double tree_seconds_ = 0;
};

struct Replayed {
  std::string name;
  AgentFactory agent;
};

std::string display_name(const Config& agent) {
  const std::map<std::string, std::string> known{{"mctsnet", "MCTSnet"},
                                                 {"puct", "PUCT"},
                                                 {"uct", "UCT"},
                                                 {"gumbel", "Gumbel"},
                                                 {"best_first", "Best-first"}};
  const std::string name = agent["name"].text();
  return known.contains(name) ? known.at(name) : name;
}

/// Empty if `file` is null. Fails unless the agent grows a tree, of at most `most` simulations.
std::filesystem::path read_tree_file(const Config& file, const AgentRecipe& recipe, int most) {
  if (file.is_null()) return {};
  if (!recipe.budget) file.fail("needs an agent that grows a tree");
  const Budget& budget = *recipe.budget;
  if (budget.seconds || (budget.clock ? budget.clock->calls : budget.simulations) > most) {
    file.fail(
        fmt::format("takes a budget of at most {} simulations or calls a position here", most));
  }
  return file.path();
}

/// Empty if it would be the agent over again, or needs a model where the agent has none.
std::optional<Replayed> read_beside(const Config& config, const GamePtr& game, bool has_model) {
  const Config agent = config["agent"];
  Config beside = config["beside"];
  const bool has_own_model = !beside["checkpoint"].is_null();
  if (!has_own_model && beside["name"].text() == agent["name"].text()) return {};
  if (beside["simulations"].is_null()) {
    if (is_on_clock(agent) && beside.has("calls")) beside = beside.with("calls", agent["calls"]);
    beside = beside.with(
        "simulations", agent.has("simulations") ? agent["simulations"] : Config::from_json(0, ""));
  }
  if (!has_own_model && has_model) beside = beside.with("checkpoint", agent["checkpoint"]);
  const AgentRecipe recipe = read_agent(beside, game);
  read_tree_file(config["html"], recipe, kMaxReplayedSimulations);
  if (recipe.needs != AgentRecipe::Needs::kNothing && !has_own_model && !has_model) {
    spdlog::info("the page has one tree: {} needs beside.checkpoint", display_name(beside));
    return {};
  }
  if (recipe.needs == AgentRecipe::Needs::kNothing)
    return Replayed{display_name(beside), recipe.build({})};
  return Replayed{display_name(beside), load_agent(beside, game)};
}

void add_layers(const std::vector<TracedLayer>& layers, Json& position, std::string& text) {
  for (const auto& [name, activations] : layers) {
    position["layers"].push_back({{"name", name}, {"activations", activations}});
    text += fmt::format("{} ({}): {:.2f}\n", name, activations.size(), fmt::join(activations, " "));
  }
}

Job prepare_analyze(const Config& config, const GamePtr& game) {
  const Player player = seat_player(config["agent"], game, Purpose::kPlay);
  const RecordCheck is_playable = playable_by({player}, game);
  const Records given = read_given_positions(config, *game, [&](const PositionRecord& record) {
    playable_states(*game, {record});
    is_playable(record);
  });
  const int count = static_cast<int>(given.usable.size());
  std::vector<Line> lines(count);
  std::ranges::transform(given.usable, lines.begin(), &PositionRecord::line);
  const AgentRecipe& recipe = player.recipe;
  const Networks& networks = player.networks;
  const bool traces = config["trace"].boolean();
  if (traces && !networks.tower) config["trace"].fail("this agent, as configured, has no network");
  const DecisionSettings deciding = read_decision_settings(config, read_seed(config["seed"]));
  const Oracle oracle(config, game, count);

  const auto exported = read_tree_file(config["export"], recipe, kMaxExportedSimulations / count);
  if (!exported.empty()) check_export_file(exported);
  const auto page = read_tree_file(config["html"], recipe, kMaxReplayedSimulations);
  if (!page.empty()) check_replay_file(page);
  if (!page.empty() && page.lexically_normal() == exported.lexically_normal())
    config["html"].fail("names the same file as export");
  if (!page.empty() && count > 1)
    config["html"].fail(fmt::format("shows one position, not {}", count));
  const std::optional<Replayed> beside =
      page.empty() ? std::nullopt : read_beside(config, game, networks.tower != nullptr);
  if (page.empty()) pass_over(config["beside"], "is for the page that html= writes");
  config["beside"].ignore();
  const std::string name = display_name(player.agent);

  return [=](const Workplace& workplace) {
    const bool keeps_trees = !exported.empty() || !page.empty();
    const std::vector<std::optional<Solution>> exact = oracle.solve(lines, workplace.pool);
    const auto search_with = [&](const AgentFactory& agent) {
      std::vector<SearchLog> logs =
          log_searches(agent, lines, keeps_trees ? LogDetail::kEverything : LogDetail::kChoices,
                       deciding, workplace.pool);
      workplace.pool.for_each(keeps_trees ? count : 0, [&](int index) {
        if (exact[index]) oracle.solve_nodes(*game, lines[index], logs[index]);
      });
      return logs;
    };
    const std::vector<SearchLog> logs = search_with(recipe.build(networks));
    if (!exported.empty()) export_trees(exported, *game, lines, logs);
    if (!page.empty()) {
      std::vector<NamedSearch> searches{{name, logs.front()}};
      if (beside) searches.push_back({beside->name, search_with(beside->agent).front()});
      write_file(page, replay_page(*game, lines.front(), searches, exact.front()));
    }

    Outcome outcome{.result = player.credits.json(),
                    .text = fmt::format("Agent: {}\n\n", player.title())};
    for (int index = 0; index < count; ++index) {
      const Line& line = lines[index];
      const Analysis analysis{*game, line, logs[index], exact[index]};
      const bool has_own_name = line.origin.empty() && !line.moves.empty();
      outcome.text += fmt::format(
          "{}Position: {}\n{}", index == 0 ? "" : "\n",
          has_own_name ? line_text(*game, line) : given.usable[index].source, analysis.text());
      Json position = analysis.json();
      if (traces) add_layers(trace_layers(networks, *game, line.state), position, outcome.text);
      outcome.result["positions"].push_back(position);
    }
    outcome.result["skipped"] = given.rejected.size();
    outcome.text += skipped_text(given.rejected.size());
    return outcome;
  };
}

const bool has_analyze =
    add_command({.name = "analyze",
                 .summary = "an agent's search of positions: as tables, files, or a page to replay",
                 .prepare = prepare_analyze,
                 .plays_one_position = true});

}  // namespace
}  // namespace mctsnet::cli
