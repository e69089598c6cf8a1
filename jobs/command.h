// What each file of cli/commands provides.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "core/config/config.h"
#include "core/workplace.h"
#include "games/game.h"

namespace mctsnet {

struct Outcome {
  /// For `--json`, and the run folder.
  Json result;
  /// For people.
  std::string text;
  /// False if it stopped early on request, and can be resumed.
  bool finished = true;
  /// Whether a part of it failed, such as one job of a sweep.
  bool failed = false;
};

using Job = std::function<Outcome(const Workplace&)>;

struct Command {
  std::string_view name;
  std::string_view summary;
  /// Reads and checks all of the config and the input files, and does none of the work: every
  /// mistake is found before a folder is made, and for every job of a sweep before one starts.
  /// `game` is null if the config has none.
  Job (*prepare)(const Config& config, const GamePtr& game);
  /// If not, it has a folder only when one is named.
  bool keeps_folder = false;
  /// If not empty, the list in the config that takes the bare words of the command line.
  std::string_view positional_key;
  /// Sections that an experiment may set for the sake of other commands.
  std::vector<std::string_view> foreign_sections;
  /// Whether it reads standard input, which a sweep's jobs could not share.
  bool converses = false;
  /// Whether the ranks of an MPI job can share its work.
  bool uses_ranks = false;
  /// Whether its work is done by other jobs, which it starts.
  bool starts_jobs = false;
  /// Whether it searches one position at a time, which is faster on the CPU than on any GPU.
  bool plays_one_position = false;
};

/// Called once by each command's file, before main.
bool add_command(Command command);

/// In order of name.
const std::vector<Command>& commands();

/// Throws InputError, with the nearest spelling.
const Command& find_command(std::string_view name);

}  // namespace mctsnet
