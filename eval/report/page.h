// A whole report as one web page.
#pragma once

#include <string>
#include <vector>

#include "eval/report/chart.h"
#include "eval/report/study.h"
#include "eval/table.h"

namespace mctsnet::detail {

struct PageSection {
  Study study;
  std::vector<Chart> charts;
};

/// HTML with the plots inline, no script and nothing to fetch.
std::string report_page(const std::vector<PageSection>& sections, const Table& unfinished);

}  // namespace mctsnet::detail
