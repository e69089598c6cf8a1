#include "jobs/plan_selection.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "core/error.h"

namespace mctsnet {

PlannedJobs with_needs(const Plan& plan, const PlannedJobs& wanted, const IsAtHand& is_at_hand) {
  std::set<const PlannedJob*> due(wanted.begin(), wanted.end());
  const auto need = [&](const std::string& name, bool for_model) {
    const PlannedJob* const job = plan.find(name);
    if (!is_at_hand || !is_at_hand(*job, for_model)) due.insert(job);
  };
  // A job comes after all that it needs, so one pass from the end finds them.
  for (const PlannedJob& job : std::views::reverse(plan.jobs)) {
    if (!due.contains(&job)) continue;
    for (const std::string& model : job.models) need(model, true);
    for (const Need& tuner : job.tuners) need(tuner.job, false);
  }
  return {due.begin(), due.end()};  // They lie in one array, so this is the plan's order.
}

PlannedJobs choose_jobs(const Plan& plan, const std::string& table, const std::string& only) {
  PlannedJobs chosen;
  if (table == "all") {
    for (const PlannedJob& job : plan.jobs) chosen.push_back(&job);
  } else {
    chosen =
        with_needs(plan, plan.jobs_of(*std::ranges::find(plan.tables, table, &PlannedTable::name)));
  }
  const bool names_one = std::ranges::count(chosen, only, &PlannedJob::name) > 0;
  std::erase_if(chosen, [&](const PlannedJob* job) {
    return names_one ? job->name != only : !job->name.starts_with(only);
  });
  if (chosen.empty())
    throw InputError("only: no job of this table has a name that begins with '{}'", only);
  return chosen;
}

void refuse_missing_data(const PlannedJobs& jobs, const std::filesystem::path& outside) {
  for (const PlannedJob* job : jobs) {
    for (const std::string& word : job->words) {
      for (const std::string& path : paths_in(word)) {
        const auto inside = std::filesystem::path(path).lexically_relative("outside");
        if (!path.starts_with("outside/") || std::filesystem::exists(outside / inside)) continue;
        throw InputError(
            "outside: has no {}, which the job {} reads; docs/study.md lists the paper's data",
            inside.string(), job->name);
      }
    }
  }
}

}  // namespace mctsnet
