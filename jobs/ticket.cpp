#include "jobs/ticket.h"

#include <cmath>

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include "core/config/frozen.h"
#include "core/files.h"
#include "core/progress.h"
#include "core/run_files.h"
#include "eval/keys.h"
#include "eval/tuning.h"
#include "jobs/job.h"
#include "jobs/logging.h"
#include "jobs/slurm.h"

namespace mctsnet {
namespace {

constexpr int kTicketFormatVersion = 2;

Json all_chosen_settings(const Json& result) {
  if (result.contains("best")) return result["best"];
  const double made = result.at("cost_per_move").at("simulations");
  return {{"simulations", static_cast<int>(std::ceil(made))}};
}

}  // namespace

std::string Need::override_of(const std::string& key, const Json& value) const {
  return fmt::format("{}.{}", section, settings_text({{key, value}}));
}

Json Need::chosen_settings(const Json& result) const {
  Json settings = all_chosen_settings(result);
  for (const std::string& key : pinned) settings.erase(key);
  return settings;
}

Ticket Ticket::load(const std::filesystem::path& file) {
  const Config stored = Config::from_json(read_json_file(file), file.string());
  stored["format_version"].integer(kTicketFormatVersion, kTicketFormatVersion);
  Ticket ticket{.command = &find_command(stored["command"].text()),
                .config = thaw(stored["config"].to_json(), file.string()),
                .root = stored["root"].text(),
                .name = stored["name"].text(),
                .number = stored["number"].integer(0, std::numeric_limits<int>::max()),
                .threads = read_threads(stored["threads"]),
                .shares_work = stored["shares_work"].boolean(),
                .takes_turns = stored["takes_turns"].boolean()};
  for (const Config& text : stored["overrides"].items()) ticket.overrides.push_back(text.text());
  for (const Config& need : stored["needs"].items()) {
    ticket.needs.push_back({need["job"].text(), need["section"].text()});
    for (const Config& key : need["pinned"].items())
      ticket.needs.back().pinned.push_back(key.text());
  }
  return ticket;
}

void Ticket::save(const std::filesystem::path& file) const {
  Json stored{{"format_version", kTicketFormatVersion},
              {"command", command->name},
              {"overrides", overrides},
              {"root", root.string()},
              {"name", name},
              {"needs", Json::array()},
              {"number", number},
              {"threads", threads},
              {"shares_work", shares_work},
              {"takes_turns", takes_turns},
              {"config", freeze(config)}};
  for (const Need& need : needs)
    stored["needs"].push_back(
        {{"job", need.job}, {"section", need.section}, {"pinned", need.pinned}});
  write_file(file, json_text(stored) + '\n');
}

bool Ticket::is_finished() const {
  return std::filesystem::exists(folder() / RunFolder::kResultFile);
}

Ticket Ticket::resolved() const {
  Ticket ticket = *this;
  ticket.needs.clear();
  for (const Need& need : needs) {
    const std::string& section = need.section;
    const std::filesystem::path result = root / need.job / RunFolder::kResultFile;
    if (!std::filesystem::exists(result))
      throw RunError("it needs {}, which has not finished", need.job);
    const Json settings =
        section.empty() ? Json::object() : need.chosen_settings(read_json_file(result));
    for (const auto& [key, value] : settings.items()) {
      ticket.overrides.push_back(need.override_of(key, value));
      const Config chosen =
          Config::from_json(value, fmt::format("override '{}'", ticket.overrides.back()));
      ticket.config = ticket.config.with(section, ticket.config[section].with(key, chosen));
    }
  }
  return ticket;
}

void Ticket::run() const {
  name_log_lines(fmt::format("[job {}]", name));
  show_progress_as_log_lines();
  std::optional<FileLock> turn;
  if (takes_turns) turn.emplace(root / ".locks" / (name + ".lock")).lock();

  const Ticket own = resolved();
  const PreparedJob job(*command, own.config, own.overrides,
                        read_hardware(own.config, number, command->plays_one_position));
  // Its inputs may have changed while it waited.
  if (job.is_outdated(folder())) set_aside(folder());
  if (is_finished()) return;
  spdlog::info("{} {}", command->name, fmt::join(own.overrides, " "));
  job.run_or_resume(folder(), threads, shares_work ? std::optional(root / "shared") : std::nullopt);
}

void run_ticket_file(const std::filesystem::path& file) {
  const Ticket ticket = Ticket::load(file);
  const auto last_checkpoint = [&] {
    std::error_code none;
    return std::filesystem::last_write_time(ticket.folder() / kCheckpointFile, none);
  };
  const auto before = last_checkpoint();
  try {
    ticket.run();
  } catch (const Interrupted&) {
    if (last_checkpoint() > before) SlurmLauncher::note_advance(file);
    throw;
  }
}

}  // namespace mctsnet
