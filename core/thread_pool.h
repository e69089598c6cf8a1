#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace mctsnet {

/// The cores that this process may run on.
int available_cores();

/// A fixed set of workers. They outlive each job because LibTorch keeps its kernels by thread.
class ThreadPool {
 public:
  /// The calling thread is one of `threads`. Throws RunError if the system refuses the others.
  explicit ThreadPool(int threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  int threads() const { return static_cast<int>(workers_.size()) + 1; }

  /// Runs task(0) .. task(count - 1) and waits for them. After an exception no new task starts,
  /// and that of the lowest index is rethrown here. A task must not call this.
  void for_each(int count, const std::function<void(int)>& task);

 private:
  void close();
  void serve();
  void run_tasks(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable changed_;
  const std::function<void(int)>* task_ = nullptr;
  int count_ = 0;
  int next_ = 0;
  int running_ = 0;
  std::exception_ptr failure_;
  int failed_index_ = 0;
  bool closing_ = false;
  std::vector<std::thread> workers_;
};

/// [begin, end) of a longer sequence.
struct Span {
  int begin = 0;
  int end = 0;

  int size() const { return end - begin; }
};

/// Cuts [0, count) into spans of `span_size`, the last maybe shorter, and runs `task` on each.
/// The cuts do not depend on the thread count, so neither do the results. Stops on an interrupt.
void for_each_span(ThreadPool& pool, int count, int span_size,
                   const std::function<void(Span)>& task);

}  // namespace mctsnet
