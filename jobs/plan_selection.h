// Which of a plan's jobs a request comes to.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "jobs/plan.h"

namespace mctsnet {

using PlannedJobs = std::vector<const PlannedJob*>;

/// Whether a job that another needs can be done without: for its model, or else for its result.
using IsAtHand = std::function<bool(const PlannedJob&, bool for_model)>;

/// Those and all that they need, in the plan's order.
PlannedJobs with_needs(const Plan& plan, const PlannedJobs& wanted,
                       const IsAtHand& is_at_hand = {});

/// Those of `table`, or of "all", and what they need; and of these only the one that is named
/// `only`, or else those that begin so. Throws InputError if that leaves none.
PlannedJobs choose_jobs(const Plan& plan, const std::string& table, const std::string& only);

/// Throws InputError if one of the jobs reads what the folder `outside` lacks.
void refuse_missing_data(const PlannedJobs& jobs, const std::filesystem::path& outside);

}  // namespace mctsnet
