#include "core/thread_pool.h"

#include <algorithm>
#include <system_error>
#include <utility>

#ifdef __linux__
#include <sched.h>
#endif

#include "core/error.h"
#include "core/interrupt.h"

namespace mctsnet {

int available_cores() {
#ifdef __linux__
  // Under taskset or a batch system this is fewer than the machine has.
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

ThreadPool::ThreadPool(int threads) {
  check(threads >= 1, "a pool has a thread");
  try {
    for (int worker = 1; worker < threads; ++worker) workers_.emplace_back([this] { serve(); });
  } catch (const std::system_error& error) {
    close();  // A thread that is destroyed while it runs ends the process.
    throw RunError("cannot start {} threads: {}", threads, error.code().message());
  }
}

ThreadPool::~ThreadPool() { close(); }

void ThreadPool::close() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

void ThreadPool::for_each(int count, const std::function<void(int)>& task) {
  std::unique_lock lock(mutex_);
  check(task_ == nullptr, "a pool runs one job at a time");
  task_ = &task;
  count_ = count;
  next_ = 0;
  changed_.notify_all();
  run_tasks(lock);
  changed_.wait(lock, [this] { return running_ == 0; });
  task_ = nullptr;
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return closing_ || next_ < count_; });
    if (closing_) return;
    run_tasks(lock);
  }
}

void ThreadPool::run_tasks(std::unique_lock<std::mutex>& lock) {
  while (next_ < count_) {
    const int index = next_++;
    ++running_;
    lock.unlock();
    std::exception_ptr failure;
    try {
      (*task_)(index);
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    --running_;
    if (failure && (!failure_ || index < failed_index_)) {
      failure_ = failure;
      failed_index_ = index;
      next_ = count_;
    }
  }
  changed_.notify_all();
}

void for_each_span(ThreadPool& pool, int count, int span_size,
                   const std::function<void(Span)>& task) {
  check(span_size >= 1, "a span holds something");
  // No sum here passes `count`, so the greatest int is a valid way to ask for one span.
  pool.for_each(count > 0 ? ((count - 1) / span_size) + 1 : 0, [&](int index) {
    stop_if_interrupted();
    const int begin = index * span_size;
    task({.begin = begin, .end = begin + std::min(span_size, count - begin)});
  });
}

}  // namespace mctsnet
