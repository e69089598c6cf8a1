#include "report/figures.h"

#include <fmt/format.h>

#include "report/result_rows.h"

namespace mctsnet {
namespace {

FigureStyle percentage(const char* name, const char* title, const char* meaning, int decimals = 2) {
  return {name, title, meaning, decimals, 100, 0, 1};
}

FigureStyle milliseconds(const char* name, const char* title) {
  return {name, title, "of one thread, with positions searched in batches", 3, 1000};
}

FigureStyle calls(const char* name, const char* title) {
  return {name, title, "positions that the network values", 1};
}

const std::vector<FigureStyle>& reported_styles() {
  static const std::vector<FigureStyle> styles{
      percentage("validation_accuracy", "Validation accuracy %",
                 "validation positions in which the kept model's favourite is a best move"),
      percentage("training_accuracy", "Training accuracy %",
                 "accuracy on the positions that the model was trained on"),
      percentage("accuracy", "Accuracy %",
                 "moves that keep the exact value, in positions that allow an error"),
      {"validation_loss", "Validation loss", "", 4},
      {"training_loss", "Training loss", "", 4},
      {"step", "Steps"},
      {"accuracy_gain", "Gain", "accuracy less the reference's, in points", 2, 100, -1, 1, true},
      {"score", "Score",
       "1 for a win and 0.5 for a draw against the opponent or, in a puzzle, the share solved", 3,
       1, 0, 1},
      {"elo", "Elo", "with the opponent or the anchor at 0", 0, 1, -kUnbounded, kUnbounded, true},
      {"games", "Games"},
      {"mean_value_lost", "Value lost", "the exact value that a move gives away on average", 4},
      {"network_calls_per_game", "Calls a game",
       "positions that the network values in a game or level", 1},
      milliseconds("seconds_per_game", "ms a game"),
      {"simulations_per_move"},
      calls("network_calls_per_move", "Calls a move"),
      milliseconds("seconds_per_move", "ms a move"),
      {"simulations_per_move_a"},
      calls("network_calls_per_move_a", "Calls a move (a)"),
      milliseconds("seconds_per_move_a", "ms a move (a)"),
      {"simulations_per_move_b"},
      calls("network_calls_per_move_b", "Calls a move (b)"),
      milliseconds("seconds_per_move_b", "ms a move (b)"),
      {"mean_depth", "Depth", "plies from the root to where a simulation ends", 2},
      {"greatest_depth", "Deepest", "plies to the deepest node", 2},
      {"width", "Width", "the root's moves that were tried", 2},
      percentage("best_share", "On best %", "simulations that begin with a best move", 1),
      percentage("refutation_share", "Refuting %",
                 "simulations that begin with a mistake and go on with its best reply", 1),
      {"value_r2", "Value R²", "of the search's value with the exact one", 3, 1, -kUnbounded, 1},
      {"probe_r2", "Probe R²", "of a linear probe of the root's memory", 3, 1, -kUnbounded, 1},
      {"memory_size", "Size of h", "the root mean square of the root's memory", 2}};
  return styles;
}

/// Those that only a command's own table shows.
const std::vector<FigureStyle>& other_styles() {
  static const std::vector<FigureStyle> styles{{"positions", "Positions"},
                                               percentage("random_floor", "Random %", ""),
                                               {"distinct_games", "Distinct"},
                                               {"wins", "Wins"},
                                               {"draws", "Draws"},
                                               {"losses", "Losses"},
                                               {"value", "Value", "", 2}};
  return styles;
}

}  // namespace

FigureStyle style_of(std::string_view name) {
  if (name.ends_with(kFromFirstArm)) {
    const FigureStyle own = style_of(name.substr(0, name.size() - kFromFirstArm.size()));
    return {std::string(name),
            own.title + " vs first",
            "less the first arm's, paired by seed and by position",
            own.decimals,
            own.scale,
            own.least - own.most,
            own.most - own.least,
            true};
  }
  for (const auto* styles : {&reported_styles(), &other_styles()}) {
    if (const FigureStyle* style = find_named(*styles, name)) return *style;
  }
  return {.name = std::string(name), .title = std::string(name), .decimals = 3};
}

const std::vector<std::string>& reported_figures() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all;
    for (const FigureStyle& style : reported_styles()) all.push_back(style.name);
    return all;
  }();
  return names;
}

std::string figure_text(const Estimate& estimate, const FigureStyle& style) {
  if (estimate.low >= estimate.high)
    return fmt::format("{}{:.{}f}", style.is_signed && estimate.value > 0 ? "+" : "",
                       style.scale * estimate.value, style.decimals);
  return (style.is_signed ? signed_estimate_text : estimate_text)(estimate, style.decimals,
                                                                  style.scale);
}

}  // namespace mctsnet
