// Each gives a list of rows: objects with the same keys. Figures under "published" are those of the
// study that docs/world-model.md describes; all others are measured.
#pragma once

#include "cli/commands/tictactoe/laboratory.h"
#include "core/json.h"

namespace mctsnet::tictactoe_study {

Json counts_table(Laboratory& lab);
Json alpha_beta_table(Laboratory& lab);
Json learned_alpha_beta_table(Laboratory& lab);
Json models_table(Laboratory& lab);

Json depths_table(Laboratory& lab);
Json losses_table(Laboratory& lab);
Json sweep_table(Laboratory& lab);
Json visits_table(Laboratory& lab);

Json stress_table(Laboratory& lab);
Json degradation_table(Laboratory& lab);

}  // namespace mctsnet::tictactoe_study
