#include "jobs/runner.h"

#include <algorithm>

#include <spdlog/spdlog.h>
#include <unistd.h>

#include "core/files.h"
#include "core/interrupt.h"
#include "core/process_pool.h"
#include "core/progress.h"
#include "core/resources.h"
#include "eval/keys.h"
#include "jobs/exit_status.h"
#include "nets/hardware.h"

namespace mctsnet {
namespace {

namespace fs = std::filesystem;

std::optional<int> wanted_threads(const Ticket& job) {
  const Config threads = job.config["threads"];
  return threads.is_null() ? std::nullopt : std::optional(read_threads(threads));
}

/// In a fork of the runner.
ExitStatus run_ticket(const Ticket& job) {
  return reporting_errors([&] {
    if (is_built_for_cuda()) {  // A fork could not use it.
      const fs::path ticket = job.root / "shared" / fmt::format("job-{}.json", getpid());
      job.save(ticket);
      execl(detail::program_file().c_str(), "mctsnet", "--ticket", ticket.c_str(), nullptr);
      throw RunError("cannot start {}", detail::program_file().string());
    }
    job.run();
    return kDone;
  });
}

}  // namespace

PreparedJob Runner::prepared(const Ticket& job) const {
  // A cluster's hardware is elsewhere, and the jobs' GPU should not fill with their checks.
  const auto here = [&] { return read_hardware(job.config, 0, job.command->plays_one_position); };
  const bool runs_here = !launcher_ && here().device == "cpu";
  return {*job.command, job.config, job.overrides,
          runs_here ? here() : stand_in_hardware(job.config)};
}

bool Runner::has_result(const Ticket& job) const {
  return job.is_finished() && !prepared(job.resolved()).is_outdated(job.folder());
}

void Runner::add(QueuedJob job) {
  stop_if_interrupted();
  if (job.needs.empty()) prepared(job);
  job.number = static_cast<int>(jobs_.size());
  job.shares_work &= !launcher_;
  numbers_[job.name] = job.number;
  jobs_.push_back(std::move(job));
}

Runner::Waves Runner::survey(const std::function<void(const QueuedJob&)>& on_done) {
  Waves waves;
  std::vector<std::size_t> waves_before(jobs_.size());
  for (QueuedJob& job : jobs_) {
    stop_if_interrupted();
    if (job.is_done) continue;
    std::size_t& wave = waves_before[job.number];
    for (const Need& need : job.needs) {
      if (const int other = numbers_.at(need.job); !jobs_[other].is_done)
        wave = std::max(wave, waves_before[other] + 1);
    }
    if (wave == 0 && fs::exists(job.folder() / RunFolder::kRecordFile)) {
      const bool is_outdated = prepared(job.resolved()).is_outdated(job.folder());
      // At once, so that no report takes it for today's; one that takes turns does so in its turn.
      if (is_outdated && !job.takes_turns) set_aside(job.folder());
      job.is_done = !is_outdated && job.is_finished();
    }
    if (!job.is_done) {
      waves.resize(std::max(waves.size(), wave + 1));
      waves[wave].push_back(job.number);
    } else if (on_done) {
      on_done(job);
    }
  }
  return waves;
}

std::optional<std::string> Runner::run(const fs::path& root, std::optional<int> cores,
                                       const std::function<void(const QueuedJob&)>& on_done) {
  for (QueuedJob& job : jobs_) job.root = root;
  if (launcher_) SlurmLauncher::refuse_queued(root);
  const auto is_on_cpu = [](const QueuedJob& job) { return job.config["device"].text() == "cpu"; };
  if (launcher_ && launcher_->holds_gpus() && std::ranges::all_of(jobs_, is_on_cpu))
    throw InputError("hydra.launcher.gpus_per_node: device=cpu would leave them idle");
  const Waves waves = survey(on_done);
  spdlog::info("{} of {} jobs to do in {}", std::ranges::count(jobs_, false, &QueuedJob::is_done),
               jobs_.size(), root.string());
  if (waves.empty()) return std::nullopt;
  if (!launcher_) {
    launch(waves, cores, on_done);
    return std::nullopt;
  }

  for (QueuedJob& job : jobs_) {
    job.threads = wanted_threads(job).value_or(launcher_->cpus_per_task());
    if (!job.is_done) job.save(SlurmLauncher::ticket_in(root, job.number));
  }
  std::string array = launcher_->submit(root, waves);
  if (launcher_->waits()) survey(on_done);
  for (QueuedJob& job : jobs_) {
    if (launcher_->waits() && !job.is_done)
      job.failure =
          "see " + SlurmLauncher::ticket_in(root, job.number).replace_extension("log").string();
  }
  return array;
}

void Runner::launch(const Waves& waves, std::optional<int> cores,
                    const std::function<void(const QueuedJob&)>& on_done) {
  int most = 0;
  bool threads_differ = false;
  for (const QueuedJob& job : jobs_) {
    most = std::max(most, wanted_threads(job).value_or(available_cores()));
    threads_differ |= wanted_threads(job) != wanted_threads(jobs_.front());
  }
  most = cores.value_or(most);

  std::vector<ProcessTask> tasks;
  std::vector<QueuedJob*> started;
  std::map<std::string, int> places;
  for (const std::vector<int>& wave : waves) {
    const int share = std::max<int>(1, most / std::ssize(wave));
    for (const int number : wave) {
      QueuedJob& job = jobs_[number];
      job.threads = threads_differ ? wanted_threads(job).value_or(most) : share;
      ProcessTask task{job.runs_alone ? most : job.threads, [&job] { return run_ticket(job); }};
      for (const Need& need : job.needs) {
        if (places.contains(need.job)) task.needs.push_back(places[need.job]);
      }
      places[job.name] = static_cast<int>(tasks.size());
      tasks.push_back(std::move(task));
      started.push_back(&job);
    }
  }

  show_progress_as_log_lines();
  Progress progress("jobs", std::ssize(tasks));
  run_in_processes(tasks, most, [&](int task, const std::optional<std::string>& failure) {
    QueuedJob& job = *started[task];
    job.failure = failure;
    job.is_done = !failure;
    if (failure) spdlog::error("job {} failed: {}", job.name, *failure);
    if (job.is_done && on_done) on_done(job);
    progress.advance();
  });
}

}  // namespace mctsnet
