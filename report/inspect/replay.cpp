#include "report/inspect/replay.h"

#include <cmath>

#include <nlohmann/json.hpp>

#include "core/files.h"
#include "mctsnet_replay_page.h"
#include "report/board_svg.h"
#include "report/inspect/tree_export.h"

namespace mctsnet {
namespace {

/// To what a screen can show, in a third of the space.
void round_numbers(Json& json) {
  if (json.is_number_float()) json = std::round(1000 * json.get<double>()) / 1000;
  if (!json.is_structured()) return;
  for (Json& inner : json) round_numbers(inner);
}

Json search_json(const Game& game, const Line& line, const NamedSearch& search) {
  Json tree = tree_json(game, line, search.log);
  tree["name"] = search.name;
  tree["is_proven"] = search.log.steps.back().is_proven;
  const std::vector<State> states = true_states(game, line.state, search.log);
  for (std::size_t index = 0; index < states.size(); ++index) {
    const SearchLog::TreeNode& node = search.log.nodes[index];
    Json& entry = tree["nodes"][index];
    if (node.same_as != kNone) entry["same_as"] = node.same_as;
    if (states[index].empty()) continue;
    const StateView before = node.parent == kNone ? StateView() : states[node.parent];
    entry["board"] = board_svg(game, states[index], before);
    if (before.empty()) continue;
    if (const auto place = place_of_move(game, states[index], before)) entry["place"] = *place;
  }
  round_numbers(tree);
  return tree;
}

/// With no "<" in it, no text can end the script element that it stands in.
std::string script_text(const Json& json) {
  std::string text;
  for (const char letter : json_text(json)) {
    text += letter == '<' ? std::string_view("\\u003c") : std::string_view(&letter, 1);
  }
  return text;
}

}  // namespace

void check_replay_file(const std::filesystem::path& file) {
  refuse_other_file(file, "<title>mctsnet: a search, step by step</title>", "a replay page");
}

std::string replay_page(const Game& game, const Line& line, std::span<const NamedSearch> searches,
                        const std::optional<Solution>& exact) {
  const GameSpec& spec = game.spec();
  Json replay{{"game", spec.variant.empty() ? spec.name : spec.name + ' ' + spec.variant},
              {"is_won_or_lost", spec.win_draw_loss},
              {"max_return", spec.max_return}};
  for (int seat = 0; seat < spec.players; ++seat) {
    replay["seats"].push_back(
        spec.players == 1 ? "the player"
                          : seat_name(game.picture(line.state).value_or(Picture()).style, seat));
  }
  replay["exact_moves"] = Json::array();
  for (const Solution known = exact.value_or(Solution()); const auto& [action, value] : known.moves)
    replay["exact_moves"].push_back(Json::array({game.action_text(line.state, action), value}));
  for (const NamedSearch& search : searches) {
    replay["searches"].push_back(search_json(game, line, search));
  }
  return fmt::format(fmt::runtime(kReplayMarkup), fmt::arg("style", kReplayStyle),
                     fmt::arg("script", kReplayScript), fmt::arg("replay", script_text(replay)));
}

}  // namespace mctsnet
