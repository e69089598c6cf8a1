#include "eval/report/figures.h"

#include <array>

#include "core/error.h"
#include "eval/table.h"

namespace mctsnet::detail {
namespace {

constexpr double kUnbounded = -std::numeric_limits<double>::infinity();

constexpr auto kStyles = std::to_array<FigureStyle>({
    {.name = "accuracy", .title = "Accuracy %", .decimals = 2, .scale = 100, .most = 1},
    {.name = "accuracy_gain",
     .title = "Gain",
     .decimals = 2,
     .scale = 100,
     .is_signed = true,
     .least = -1,
     .most = 1},
    {.name = "best_share", .title = "On best %", .decimals = 1, .scale = 100, .most = 1},
    {.name = "elo", .title = "Elo", .is_signed = true, .least = kUnbounded},
    {.name = "games", .title = "Games"},
    {.name = "greatest_depth", .title = "Deepest", .decimals = 2},
    {.name = "mean_depth", .title = "Depth", .decimals = 2},
    {.name = "mean_value_lost", .title = "Value lost", .decimals = 4},
    {.name = "probe_r2", .title = "Probe R²", .decimals = 3, .least = kUnbounded, .most = 1},
    {.name = "refutation_share", .title = "Refuting %", .decimals = 1, .scale = 100, .most = 1},
    {.name = "score", .title = "Score", .decimals = 3, .most = 1},
    {.name = "seconds_per_move", .title = "ms a move", .decimals = 3, .scale = 1000},
    {.name = "seconds_per_move_a", .title = "ms a move (a)", .decimals = 3, .scale = 1000},
    {.name = "seconds_per_move_b", .title = "ms a move (b)", .decimals = 3, .scale = 1000},
    {.name = "simulations_per_move"},
    {.name = "simulations_per_move_a"},
    {.name = "simulations_per_move_b"},
    {.name = "step", .title = "Steps"},
    {.name = "training_accuracy",
     .title = "Training accuracy %",
     .decimals = 2,
     .scale = 100,
     .most = 1},
    {.name = "training_loss", .title = "Training loss", .decimals = 4},
    {.name = "validation_accuracy",
     .title = "Validation accuracy %",
     .decimals = 2,
     .scale = 100,
     .most = 1},
    {.name = "validation_loss", .title = "Validation loss", .decimals = 4},
    {.name = "value", .title = "Value", .decimals = 2},
    {.name = "value_r2", .title = "Value R²", .decimals = 3, .least = kUnbounded, .most = 1},
    {.name = "width", .title = "Width", .decimals = 2},
});

}  // namespace

const FigureStyle& style_of(std::string_view name) {
  const auto found = std::ranges::find(kStyles, name, &FigureStyle::name);
  check(found != kStyles.end(), "every figure has a style");
  return *found;
}

std::string figure_text(const Figure& figure) {
  const FigureStyle& style = style_of(figure.name);
  if (!figure.has_interval()) {
    return fmt::format("{:.{}f}", style.scale * figure.estimate.value, style.decimals);
  }
  return style.is_signed ? signed_estimate_text(figure.estimate, style.decimals, style.scale)
                         : estimate_text(figure.estimate, style.decimals, style.scale);
}

}  // namespace mctsnet::detail
