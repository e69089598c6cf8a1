#pragma once

#include <string>

#include "core/error.h"

namespace mctsnet {

/// The message of the `Error` that `work` throws. The type matters as much as the text, since it
/// decides the exit status: any other exception passes through and fails the test.
template <class Error = InputError, class Work>
std::string failure_of(const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "nothing was thrown";
}

}  // namespace mctsnet
