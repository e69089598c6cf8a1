#include <csignal>
#include <exception>
#include <new>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <spdlog/spdlog.h>

#include "cli/arguments.h"
#include "cli/help.h"
#include "cli/job.h"
#include "cli/logging.h"
#include "core/interrupt.h"
#include "experiments/provenance.h"

namespace mctsnet::cli {
namespace {

enum ExitStatus { kDone = 0, kFailed = 1, kBadInput = 2, kInterrupted = 130 };

/// By default glibc hands each large tensor back to the system, and every step then pays again to
/// have its pages zeroed.
void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
  mallopt(M_TOP_PAD, 64 << 20);
#endif
}

ExitStatus dispatch(const Arguments& arguments) {
  if (arguments.version) {
    print(version_text() + '\n');
    return kDone;
  }
  if (arguments.command.empty()) {
    if (!arguments.help) throw InputError("no command given; `mctsnet --help` lists them");
    print(program_help());
    return kDone;
  }

  const Command& command = find_command(arguments.command);
  const ConfigRequest request = arguments.config_request();
  if (arguments.help) {
    print(command_help(command, request));
  } else if (arguments.show_config) {
    print(show_config(request, arguments.resolve, arguments.package.value_or("")));
  } else {
    const Outcome outcome = PreparedJob(command, request).run();
    print(arguments.json ? json_text(outcome.result) + '\n' : outcome.text);
  }
  return kDone;
}

ExitStatus fail(ExitStatus status, std::string_view message) {
  spdlog::error("{}", message);
  return status;
}

ExitStatus run(const std::vector<std::string>& words) {
  try {
    return dispatch(parse_arguments(words));
  } catch (const InputError& error) {
    return fail(kBadInput, error.what());
  } catch (const Interrupted& error) {
    return fail(kInterrupted, error.what());
  } catch (const std::bad_alloc&) {
    return fail(kFailed, "out of memory");
  } catch (const std::exception& error) {
    // LibTorch follows its message with a stack dump.
    const std::string_view message = error.what();
    return fail(kFailed, message.substr(0, message.find("\nException raised from")));
  }
}

}  // namespace
}  // namespace mctsnet::cli

int main(int argc, char** argv) {
  mctsnet::cli::keep_freed_memory();
  mctsnet::cli::log_to_standard_error();
  mctsnet::catch_interrupts();
  // A closed pipe or a size limit is then an error to report, and not a silent death.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return mctsnet::cli::run({argv + 1, argv + argc});
}
