// A whole report as one web page.
#pragma once

#include <string>
#include <vector>

#include "report/chart.h"
#include "report/run_groups.h"
#include "report/table.h"

namespace mctsnet::detail {

struct PageSection {
  Study study;
  /// What its first table shows.
  Study main;
  std::vector<Chart> charts;
};

/// HTML with the plots inline, no script and nothing to fetch.
std::string report_page(const std::vector<PageSection>& sections, const Table& unfinished);

}  // namespace mctsnet::detail
