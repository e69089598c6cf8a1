#include "cli/program.h"

#include <csignal>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "cli/arguments.h"
#include "cli/completion.h"
#include "cli/help.h"
#include "core/config/sweep.h"
#include "core/interrupt.h"
#include "core/ranks.h"
#include "core/resources.h"
#include "jobs/exit_status.h"
#include "jobs/invocation.h"
#include "jobs/job.h"
#include "jobs/logging.h"
#include "jobs/provenance.h"
#include "jobs/resume.h"
#include "jobs/sweep.h"
#include "jobs/ticket.h"

namespace mctsnet::cli {
namespace {

/// By default glibc hands each large tensor back to the system, and every step then pays again to
/// have its pages zeroed.
void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
  mallopt(M_TOP_PAD, 64 << 20);
#endif
}

void check_uses_ranks(const Command& command, bool sweeps) {
  if (sweeps) {
    throw InputError(
        "a sweep cannot run under mpirun; hydra/launcher=slurm spreads one over nodes");
  }
  if (!command.uses_ranks)
    throw InputError("{} runs in one process; leave out mpirun", command.name);
}

ExitStatus dispatch(const Arguments& arguments) {
  if (arguments.version) {
    print(version_text() + '\n');
    return kDone;
  }
  if (arguments.completion || arguments.complete) {
    print(arguments.complete ? completions(*arguments.complete)
                             : bash_completion_script(detail::program_file().filename()));
    return kDone;
  }
  invocation().search_path = arguments.config_request("").search_path;
  if (arguments.ticket) {
    if (!arguments.command.empty()) throw InputError("--ticket takes no command or override");
    run_ticket_file(*arguments.ticket);
    return kDone;
  }
  if (arguments.command.empty()) {
    if (!arguments.help) throw InputError("no command given; `mctsnet --help` lists them");
    print(program_help());
    return kDone;
  }

  const Command& command = find_command(arguments.command);
  const ConfigRequest request = arguments.config_request(command.positional_key);
  if (arguments.help) {
    print(command_help(command, request));
  } else if (arguments.cfg) {
    const std::optional<Resumption> resumption = find_resumption(command.name, request);
    print(show_config(resumption ? resumption->request : request, arguments.resolve,
                      arguments.package.value_or("")));
  } else {
    const bool sweeps = arguments.multirun || has_sweep_mode(request);
    if (sweeps && command.converses) {
      throw InputError("{} reads standard input, so it cannot be swept", command.name);
    }
    if (rank_count() > 1) check_uses_ranks(command, sweeps);
    if (arguments.json) keep_standard_output_for_json();
    const Outcome outcome = sweeps ? run_sweep(command, request) : run_single_job(command, request);
    print(arguments.json ? json_text(outcome.result) + '\n' : outcome.text);
    if (outcome.failed) return kFailed;
  }
  return kDone;
}

ExitStatus run_as_rank(const std::vector<std::string>& words) {
  // It outlives the report of an error: once one rank has ended, mpirun may kill the rest.
  std::optional<Ranks> ranks;
  return reporting_errors([&] {
    ranks.emplace();
    if (own_rank() > 0) keep_silent();
    try {
      const ExitStatus status = dispatch(parse_arguments(words));
      meet_ranks();
      return status;
    } catch (...) {
      part_from_ranks();
      throw;
    }
  });
}

}  // namespace
}  // namespace mctsnet::cli

int mctsnet::run_command_line(int argc, char** argv,
                              std::vector<std::filesystem::path> config_folders) {
  cli::keep_freed_memory();
  log_to_standard_error();
  cli::own_config_folders() = std::move(config_folders);
  catch_interrupts();
  // A closed pipe or a size limit is then an error to report, and not a silent death.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return cli::run_as_rank({argv + 1, argv + argc});
}
