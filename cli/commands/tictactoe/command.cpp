#include "jobs/command.h"

#include "cli/commands/tictactoe/tables.h"
#include "eval/keys.h"

namespace mctsnet::tictactoe_study {
namespace {

Job prepare_tictactoe(const Config& config, const GamePtr& game) {
  if (game->spec().name != "tictactoe") config["game"]["name"].fail("must be tictactoe");
  const auto make_rows = config["table"].choice<Json (*)(Laboratory&)>(
      {{"counts", counts_table},
       {"alpha_beta", alpha_beta_table},
       {"learned_alpha_beta", learned_alpha_beta_table},
       {"models", models_table},
       {"depths", depths_table},
       {"losses", losses_table},
       {"sweep", sweep_table},
       {"visits", visits_table},
       {"stress", stress_table},
       {"degradation", degradation_table}});
  const LaboratorySettings settings{game, read_models(config["models"]), read_seed(config["seed"]),
                                    config["quick"].boolean()};
  return [=](const Workplace& workplace) {
    Laboratory lab(settings, workplace.pool);
    const Json result{{"rows", make_rows(lab)}};
    return Outcome{result, json_text(result, 2) + '\n'};
  };
}

const bool has_tictactoe =
    add_command({.name = "tictactoe",
                 .summary = "the rows of one tic-tac-toe table; `reproduce` trains its models",
                 .prepare = prepare_tictactoe});

}  // namespace
}  // namespace mctsnet::tictactoe_study
