#include "jobs/exit_status.h"

#include <new>

#include <spdlog/spdlog.h>

#include "core/error.h"
#include "core/strings.h"

namespace mctsnet {

ExitStatus reporting_errors(const std::function<ExitStatus()>& work) {
  const auto fail = [](ExitStatus status, std::string_view message) {
    spdlog::error("{}", message);
    return status;
  };
  try {
    return work();
  } catch (const InputError& error) {
    return fail(kBadInput, error.what());
  } catch (const Interrupted& error) {
    return fail(kInterrupted, error.what());
  } catch (const std::bad_alloc&) {
    return fail(kFailed, "out of memory");
  } catch (const std::exception& error) {
    // LibTorch follows its message with a stack dump.
    const std::string_view message = error.what();
    for (const char* sign : {"can't allocate memory", "not enough memory", "std::bad_alloc"}) {
      if (detail::has_text(message, sign)) return fail(kFailed, "out of memory");
    }
    return fail(kFailed, message.substr(0, message.find("\nException raised from")));
  }
}

}  // namespace mctsnet
