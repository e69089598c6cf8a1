// Result rows as tables, for the terminal and for reports.
#pragma once

#include <string_view>
#include <vector>

#include "report/run_groups.h"
#include "report/table.h"

namespace mctsnet {

/// A command's own result, with its labels, those of `figures` that it has, and its `notes`.
Table result_table(const Json& result, const std::vector<std::string>& figures,
                   const std::vector<std::string>& notes = {});

namespace detail {

enum class Audience {
  kPeople,    ///< A figure is one rounded cell: "95.00 [94.36, 95.57]".
  kPrograms,  ///< A figure is three plain numbers, unscaled: NAME, NAME_low and NAME_high.
};

inline constexpr std::string_view kIntervalNote =
    "Brackets are 95% intervals: Student's t over seeds, or, where there is one seed or all "
    "agree, the run's own if it has one.";

/// A line for each group, or for each row of each group.
Table summary_table(const Study& study, Audience audience);
/// The same for each finished run.
Table seeds_table(const Study& study, Audience audience);
/// What the figures of its summary mean, by their titles.
Fields legend_of(const Study& study);
/// A line for each key that differs and a column for each group.
Table differences_table(const Study& study);
Table unfinished_table(const std::vector<StoredRun>& runs);

}  // namespace detail
}  // namespace mctsnet
