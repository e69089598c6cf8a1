// The tables of a report.
#pragma once

#include <string_view>
#include <vector>

#include "eval/report/study.h"
#include "eval/table.h"

namespace mctsnet::detail {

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
/// A line for each key that differs and a column for each group.
Table differences_table(const Study& study);
Table unfinished_table(const std::vector<StoredRun>& runs);

}  // namespace mctsnet::detail
