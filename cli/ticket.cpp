#include "cli/ticket.h"

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include "cli/job.h"
#include "cli/logging.h"
#include "core/config/frozen.h"
#include "core/files.h"
#include "core/progress.h"
#include "experiments/hardware.h"
#include "experiments/settings.h"

namespace mctsnet::cli {
namespace {

constexpr int kTicketFormatVersion = 1;

}  // namespace

Ticket Ticket::load(const std::filesystem::path& file) {
  const Config stored = Config::from_json(read_json_file(file), file.string());
  stored["format_version"].integer(1, kTicketFormatVersion);
  Ticket ticket{.command = &find_command(stored["command"].text()),
                .config = thaw(stored["config"].to_json(), file.string()),
                .sweep_folder = stored["sweep_folder"].text(),
                .subfolder = stored["subfolder"].text(),
                .number = stored["number"].integer(0, std::numeric_limits<int>::max()),
                .threads = read_threads(stored["threads"]),
                .shares_towers = stored["shares_towers"].boolean()};
  for (const Config& text : stored["overrides"].items()) ticket.overrides.push_back(text.text());
  return ticket;
}

void Ticket::save(const std::filesystem::path& file) const {
  write_file(file, json_text({{"format_version", kTicketFormatVersion},
                              {"command", command->name},
                              {"overrides", overrides},
                              {"sweep_folder", sweep_folder.string()},
                              {"subfolder", subfolder.string()},
                              {"number", number},
                              {"threads", threads},
                              {"shares_towers", shares_towers},
                              {"config", freeze(config)}}) +
                       '\n');
}

bool Ticket::is_finished() const {
  return std::filesystem::exists(folder() / RunFolder::kResultFile);
}

void Ticket::run() const {
  if (is_finished()) return;
  name_log_lines(fmt::format("[job {}]", number));
  show_progress_as_log_lines();
  spdlog::info("{}", fmt::join(overrides, " "));
  PreparedJob(*command, config, overrides, read_hardware(config, number))
      .run_in_sweep(folder(), threads,
                    shares_towers ? std::optional(sweep_folder / "shared") : std::nullopt);
}

}  // namespace mctsnet::cli
