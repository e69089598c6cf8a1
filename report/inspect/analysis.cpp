#include "report/inspect/analysis.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include <nlohmann/json.hpp>

#include "games/move_text.h"
#include "report/table.h"

namespace mctsnet {
namespace {

Json value_json(const std::optional<float>& value) { return value ? Json(*value) : Json(); }

std::string value_text(const std::optional<float>& value) {
  return value ? fmt::format("{:+.3f}", *value) : "";
}

std::string exact_text(const GameSpec& spec, float value) {
  if (!spec.win_draw_loss || value != std::round(value)) return value_text(value);
  return value > 0 ? "win" : value < 0 ? "loss" : "draw";
}

std::string exact_text(const Analysis& analysis, Action action) {
  const auto move = std::ranges::find(analysis.exact->moves, action, &MoveValue::action);
  return exact_text(analysis.game.spec(), move->value_for_mover);
}

std::string chosen_text(const Analysis& analysis) {
  const Decision& decision = analysis.log.decision;
  return decision.resigns ? "resign"
                          : analysis.game.action_text(analysis.line.state, decision.action);
}

/// The first step, and each that prefers another move than the one before.
std::vector<const SearchLog::Step*> changes_of_choice(const SearchLog& log) {
  std::vector<const SearchLog::Step*> changes;
  for (const SearchLog::Step& step : log.steps) {
    if (changes.empty() || changes.back()->decision.action != step.decision.action) {
      changes.push_back(&step);
    }
  }
  return changes;
}

/// `table` has a row for each of `actions`. Of many, the chosen move and the likeliest stay.
Table favourite_rows(Table table, const Decision& decision, const ActionList& actions) {
  constexpr int kMostRows = 20;
  if (actions.size() <= kMostRows) return table;
  std::vector<int> order(actions.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](int row) {
    return std::pair(actions[row] == decision.action, decision.policy[actions[row]]);
  });
  Table shorter{.header = table.header};
  for (const int row : std::span(order).first(kMostRows)) shorter.rows.push_back(table.rows[row]);
  shorter.rows.emplace_back(table.header.size()).front() =
      fmt::format("{} more", actions.size() - kMostRows);
  return shorter;
}

Table moves_table(const Analysis& analysis) {
  const auto& [game, line, log, exact] = analysis;
  const Decision& decision = log.decision;
  const bool has_visits = decision.cost.simulations > 0 && !decision.root_moves.empty();
  Table table{.header = {"Move", "Policy"}};
  if (!decision.root_moves.empty()) table.header.emplace_back("Value");
  if (has_visits) table.header.emplace_back("Visits");
  if (exact) table.header.emplace_back("Exact");
  for (const Action action : game.legal_actions(line.state)) {
    std::vector cells{game.action_text(line.state, action),
                      fmt::format("{:.3f}", decision.policy[action])};
    if (!decision.root_moves.empty()) {
      const RootMove& move = decision.root_moves.at(table.rows.size());
      cells.push_back(value_text(move.value_for_mover));
      if (has_visits) cells.push_back(std::to_string(move.visits));
    }
    if (exact) cells.push_back(exact_text(analysis, action));
    table.rows.push_back(cells);
  }
  return favourite_rows(std::move(table), decision, game.legal_actions(line.state));
}

/// A long search may waver hundreds of times, so the middle of its changes is left out.
Table choices_table(const Analysis& analysis) {
  constexpr std::size_t kRowsAtEachEnd = 15;
  const std::vector<const SearchLog::Step*> changes = changes_of_choice(analysis.log);
  Table table{.header = {"Simulations", "Choice", "Its policy at first", "Root value at first"}};
  if (analysis.exact) table.header.emplace_back("Exact");
  for (std::size_t index = 0; index < changes.size(); ++index) {
    if (index >= kRowsAtEachEnd && index + kRowsAtEachEnd < changes.size()) {
      if (index == kRowsAtEachEnd) table.rows.emplace_back(table.header.size(), "...");
      continue;
    }
    const Decision& decision = changes[index]->decision;
    const std::int64_t first = changes[index]->simulations;
    const std::int64_t last = index + 1 < changes.size() ? changes[index + 1]->simulations - 1
                                                         : analysis.log.decision.cost.simulations;
    table.rows.push_back(
        {first == last ? std::to_string(first) : fmt::format("{} to {}", first, last),
         analysis.game.action_text(analysis.line.state, decision.action),
         fmt::format("{:.3f}", decision.policy[decision.action]),
         value_text(decision.value_for_mover)});
    if (analysis.exact) table.rows.back().push_back(exact_text(analysis, decision.action));
  }
  return table;
}

}  // namespace

Json Analysis::json() const {
  const Decision& decision = log.decision;
  const auto text_of = [&](Action action) { return game.action_text(line.state, action); };
  Json json{{"position", line_text(game, line)},
            {"move", chosen_text(*this)},
            {"value", value_json(decision.value_for_mover)}};
  for (const Action action : game.legal_actions(line.state)) {
    json["policy"][text_of(action)] = decision.policy[action];
  }
  for (const RootMove& move : decision.root_moves) {
    json["root"][text_of(move.action)] = {{"visits", move.visits},
                                          {"value", value_json(move.value_for_mover)}};
  }
  if (decision.cost.nodes > 0) {
    json["nodes"] = decision.cost.nodes;
    json["cutoffs"] = decision.cost.cutoffs;
  }
  for (const SearchLog::Step* step : changes_of_choice(log)) {
    json["choices"].push_back({{"simulations", step->simulations},
                               {"move", text_of(step->decision.action)},
                               {"value", value_json(step->decision.value_for_mover)}});
  }
  json["exact"] = nullptr;
  if (!exact) return json;
  json["exact"]["value"] = exact->values[game.mover(line.state)];
  for (const auto& [action, value] : exact->moves) json["exact"]["moves"][text_of(action)] = value;
  return json;
}

std::string Analysis::text() const {
  const Decision& decision = log.decision;
  const int mover = game.mover(line.state);
  std::string text = board_text(game, line.state);
  text += game.spec().players > 1 ? fmt::format("{} plays ", kSeatSigns[mover]) : "Plays ";
  text += chosen_text(*this);
  if (decision.value_for_mover) {
    text += fmt::format(", value {} for the mover", value_text(decision.value_for_mover));
  }
  if (exact) text += fmt::format(" (exact: {})", exact_text(game.spec(), exact->values[mover]));
  if (decision.cost.nodes > 0) {
    text +=
        fmt::format(", after {} nodes and {} cutoffs", decision.cost.nodes, decision.cost.cutoffs);
  }
  text += "\n\n" + moves_table(*this).markdown();
  return decision.cost.simulations > 0 ? text + '\n' + choices_table(*this).markdown() : text;
}

}  // namespace mctsnet
