#pragma once

#include <functional>

namespace mctsnet {

enum ExitStatus { kDone = 0, kFailed = 1, kBadInput = 2, kInterrupted = 130 };

/// The status that `work` returns or, after one logged message, that its exception stands for.
ExitStatus reporting_errors(const std::function<ExitStatus()>& work);

}  // namespace mctsnet
