#include "jobs/slurm.h"

#include <algorithm>

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "core/child_process.h"
#include "core/error.h"
#include "core/files.h"
#include "core/resources.h"
#include "core/strings.h"
#include "nets/device.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;

constexpr const char* kArrayFile = "array.txt";
/// By default Slurm allows no task's index to be above 1,000.
constexpr int kJobsInAnArray = 1000;

/// The same text for every sweep. Whatever varies is an argument, which no shell ever parses.
constexpr std::string_view kTaskScript = R"script(#!/bin/bash
# One task of an mctsnet sweep. Arguments: PROGRAM TICKET_FOLDER MOST_RESTARTS FIRST_JOB
ticket=$2/$(($4 + SLURM_ARRAY_TASK_ID))
rm -f "$ticket.advanced"
"$1" --ticket "$ticket.json" &
job=$!

# Slurm sends TERM when it pre-empts or cancels a task, and USR1 shortly before its time is up.
trap 'kill -TERM "$job"' TERM
trap 'out_of_time=yes; kill -TERM "$job"' USR1
while wait "$job"; status=$?; kill -0 "$job" 2>/dev/null; do :; done

if [[ $out_of_time && $status != 0 ]]; then
  if [[ ! -e $ticket.advanced ]]; then
    echo "error: out of time with no new checkpoint to go on from; raise hydra.launcher.timeout_min"
  elif ((${SLURM_RESTART_COUNT:-0} >= $3)); then
    echo "error: out of time after $3 restarts; repeat the command to go on"
  else
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
  fi
fi
exit "$status"
)script";

/// Such as "0-2,5".
std::string index_ranges(const std::vector<int>& ascending) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < ascending.size(); first = ++last) {
    while (last + 1 < ascending.size() && ascending[last + 1] == ascending[last] + 1) ++last;
    ranges.push_back(first == last ? std::to_string(ascending[first])
                                   : fmt::format("{}-{}", ascending[first], ascending[last]));
  }
  return fmt::format("{}", fmt::join(ranges, ","));
}

/// Those of one wave whose numbers have the same thousands.
struct JobArray {
  int thousands = 0;
  std::vector<int> tasks;
};

std::vector<JobArray> arrays_for(const std::vector<std::vector<int>>& waves) {
  std::vector<JobArray> arrays;
  for (const std::vector<int>& wave : waves) {
    for (const int job : wave) {
      if (job == wave.front() || job / kJobsInAnArray != arrays.back().thousands)
        arrays.push_back({.thousands = job / kJobsInAnArray});
      arrays.back().tasks.push_back(job % kJobsInAnArray);
    }
  }
  return arrays;
}

/// squeue, without the variables by which users choose what it shows.
std::vector<std::string> queue_command() {
  std::vector<std::string> words{"/usr/bin/env"};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (const std::string_view text = *entry; text.starts_with("SQUEUE_"))
      words.push_back(fmt::format("--unset={}", text.substr(0, text.find('='))));
  }
  words.insert(words.end(), {"squeue", "--noheader", "--all", "--format=%F"});
  return words;
}

/// FOLDER/JOB.log, in the patterns that Slurm reads a log's name as.
std::string log_pattern(const fs::path& folder, int thousands) {
  std::string pattern;
  for (const char letter : folder.string()) {
    if (letter == '\\')
      throw InputError("{}: Slurm cannot log to a path with a backslash", folder.string());
    pattern.append(letter == '%' ? 2 : 1, letter);
  }
  return pattern + (thousands == 0 ? "/%a.log" : fmt::format("/{}%3a.log", thousands));
}

}  // namespace

std::optional<SlurmLauncher> SlurmLauncher::read(const Config& launcher) {
  if (launcher.is_null()) return std::nullopt;
  launcher["name"].one_of({"slurm"});
  SlurmLauncher slurm(launcher);
  launcher.reject_unread();
  return slurm;
}

SlurmLauncher::SlurmLauncher(const Config& launcher)
    : cpus_per_task_(launcher["cpus_per_task"].integer(1, 1024)),
      most_restarts_(launcher["max_num_timeout"].integer(0, 10'000)),
      waits_(launcher["wait"].boolean()) {
  constexpr int kMost = 1'000'000;
  const int minutes = launcher["timeout_min"].integer(1, kMost);
  const int warning = launcher["signal_delay_s"].integer(1, std::min(65'535, (60 * minutes) - 1));
  options_ = {fmt::format("--time={}", minutes), fmt::format("--signal=B:USR1@{}", warning),
              fmt::format("--cpus-per-task={}", cpus_per_task_)};
  for (const char* key : {"partition", "account", "qos", "constraint"}) {
    if (!launcher[key].is_null())
      options_.push_back(fmt::format("--{}={}", key, launcher[key].text()));
  }
  if (const int gpus = launcher["gpus_per_node"].integer(0, 64); gpus > 0) {
    if (!is_built_for_cuda())
      launcher["gpus_per_node"].fail(
          "this build would leave them idle; `make build CUDA=1` would not");
    options_.push_back(fmt::format("--gres=gpu:{}", gpus));
    holds_gpus_ = true;
  }
  if (const Config memory = launcher["mem_gb"]; !memory.is_null()) {
    options_.push_back(fmt::format("--mem={}G", memory.integer(1, kMost)));
  }
  if (const Config limit = launcher["array_parallelism"]; !limit.is_null()) {
    throttle_ = fmt::format("%{}", limit.integer(1, kMost));
  }
}

fs::path SlurmLauncher::ticket_in(const fs::path& sweep, int job) {
  return folder_in(sweep) / fmt::format("{}.json", job);
}

void SlurmLauncher::note_advance(fs::path ticket) {
  write_file(ticket.replace_extension("advanced"), "");
}

void SlurmLauncher::refuse_queued(const fs::path& sweep) {
  const fs::path file = folder_in(sweep) / kArrayFile;
  if (!fs::exists(file)) return;
  const std::vector<std::string> arrays = detail::split(read_text_file(file, 1 << 20), ' ');
  ChildProcess squeue(queue_command());
  for (std::string line; squeue.output().read(line) == LineReader::Result::kLine;) {
    if (std::ranges::count(arrays, line) == 0) continue;
    throw InputError("{}: Slurm still has its array {}; wait for it, or end it with `scancel {}`",
                     sweep.string(), line, fmt::join(arrays, " "));
  }
  if (!squeue.has_succeeded()) {
    throw RunError("squeue {}, so it is unknown whether array {} has ended; if it has, delete {}",
                   squeue.ending(), fmt::join(arrays, " "), file.string());
  }
}

std::string SlurmLauncher::submit(const fs::path& sweep,
                                  const std::vector<std::vector<int>>& waves) const {
  const fs::path folder = fs::absolute(folder_in(sweep));
  write_file(folder / "task.sh", kTaskScript);
  std::vector<std::string> arrays;
  const std::vector<JobArray> planned = arrays_for(waves);
  for (const auto& [thousands, tasks] : planned) {
    std::vector<std::string> words{"sbatch",
                                   "--parsable",
                                   "--job-name=mctsnet",
                                   "--nodes=1",
                                   "--ntasks=1",
                                   "--requeue",
                                   "--open-mode=append",
                                   "--output=" + log_pattern(folder, thousands),
                                   "--array=" + index_ranges(tasks) + throttle_};
    words.insert(words.end(), options_.begin(), options_.end());
    // One failure must not hold up the others; a job finds out itself whether its needs are met.
    if (!arrays.empty()) words.push_back("--dependency=afterany:" + arrays.back());
    if (waits_ && arrays.size() + 1 == planned.size()) words.emplace_back("--wait");
    words.insert(words.end(),
                 {(folder / "task.sh").string(), detail::program_file().string(), folder.string(),
                  std::to_string(most_restarts_), std::to_string(thousands * kJobsInAnArray)});

    ChildProcess sbatch(words);
    std::string line;
    if (sbatch.output().read(line) != LineReader::Result::kLine) {
      throw RunError("sbatch {} and submitted nothing", sbatch.ending());
    }
    arrays.push_back(line.substr(0, line.find(';')));  // The cluster's name may follow.
    write_file(folder / kArrayFile, detail::join(arrays, " "));
    spdlog::info("submitted as Slurm array {}, with logs in {}", arrays.back(), folder.string());
    while (sbatch.output().read(line) != LineReader::Result::kEnd) {
    }
  }
  return arrays.back();
}

}  // namespace mctsnet
