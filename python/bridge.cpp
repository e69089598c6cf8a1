#include "python/bridge.h"

#include <atomic>
#include <future>
#include <mutex>
#include <utility>

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/Parallel.h>
#include <ATen/ThreadLocalState.h>
#include <nlohmann/json.hpp>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>
#include <torch/csrc/Exceptions.h>

#include "core/interrupt.h"
#include "core/progress.h"
#include "core/resources.h"
#include "games/solver.h"
#include "jobs/invocation.h"

namespace mctsnet::python {
namespace {

constexpr std::chrono::milliseconds kBetweenSignalChecks(50);

thread_local int callbacks_running = 0;
std::atomic<bool> is_out_of_memory = false;

/// It takes no lock of its own, which a thread could hold while it waits for the GIL.
class LoggingSink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
  void sink_it_(const spdlog::details::log_msg& message) override {
    const Callback callback;
    const py::bytes text(message.payload.data(), message.payload.size());
    // From debug on, Python's levels are ten times spdlog's.
    py::module_::import("logging").attr("getLogger")("mctsnet").attr("log")(
        10 * static_cast<int>(message.level), text.attr("decode")("utf-8", "replace"));
  }
  void flush_() override {}
};

/// Seeding a model's weights must not reseed the user's program.
struct GeneratorKept {
  GeneratorKept() = default;
  GeneratorKept(const GeneratorKept&) = delete;
  GeneratorKept& operator=(const GeneratorKept&) = delete;
  ~GeneratorKept() { generator.set_state(state); }

  at::Generator generator = at::detail::getDefaultCPUGenerator();
  at::Tensor state = generator.get_state();
};

/// Empty unless a signal's handler has raised something.
std::exception_ptr raised_by_signal() {
  const py::gil_scoped_acquire gil;
  return PyErr_CheckSignals() == 0 ? nullptr : std::make_exception_ptr(py::error_already_set());
}

void raise_as(const char* name, std::string_view message) {
  py::set_error(py::module_::import("mctsnet.errors").attr(name),
                py::bytes(message).attr("decode")("utf-8", "replace"));
}

void translate(std::exception_ptr failure) {
  try {
    std::rethrow_exception(std::move(failure));
  } catch (const InputError& error) {
    raise_as("InputError", error.what());
  } catch (const Unsolved& error) {
    raise_as("Unsolved", error.what());
  } catch (const RunError& error) {
    raise_as("RunError", error.what());
  } catch (python_error& error) {  // From a backward that was written in Python.
    error.restore();
  } catch (const c10::Error& error) {
    py::set_error(PyExc_RuntimeError, error.what_without_backtrace());
  }
}

}  // namespace

void run_without_gil(const std::function<void()>& work) {
  at::internal::lazy_init_num_threads();  // Or this thread would take up the worker's one.
  const at::ThreadLocalState settings;
  const py::gil_scoped_release released;
  if (Callback::is_running()) return work();

  static std::timed_mutex turn;
  std::unique_lock lock(turn, std::defer_lock);
  while (!lock.try_lock_for(kBetweenSignalChecks)) {
    if (const std::exception_ptr raised = raised_by_signal()) std::rethrow_exception(raised);
  }
  set_interrupt_requested(false);
  std::future<void> done = std::async(std::launch::async, [&] {
    const at::ThreadLocalStateGuard same_settings(settings);
    const GeneratorKept kept;
    work();
  });
  std::exception_ptr raised;
  while (done.wait_for(kBetweenSignalChecks) != std::future_status::ready) {
    if (raised) continue;
    raised = raised_by_signal();
    if (raised) set_interrupt_requested(true);
  }
  set_interrupt_requested(false);
  if (is_out_of_memory.exchange(false)) throw std::bad_alloc();
  if (raised) std::rethrow_exception(raised);
  done.get();
}

Callback::Callback() { ++callbacks_running; }
Callback::~Callback() { --callbacks_running; }
bool Callback::is_running() { return callbacks_running > 0; }

Held hold(py::object object) {
  return {new py::object(std::move(object)), [](const py::object* held) {
            const py::gil_scoped_acquire gil;
            delete held;
          }};
}

py::object to_python(const Json& json) {
  return py::module_::import("json").attr("loads")(json_text(json));
}

py::object make_registered(const std::string& group, const Config& config,
                           const py::tuple& leading) {
  config.ignore();  // The class's own signature says which keys there are.
  return py::module_::import("mctsnet.registry")
      .attr("make")(group, to_python(config.to_json()), *leading);
}

ConfigRequest request_for(const std::string& name, const std::vector<std::string>& overrides) {
  const auto registered = py::module_::import("mctsnet.registry").attr("config_folder")();
  return {{config_folder(), registered.cast<std::filesystem::path>()}, name, overrides};
}

void check_same_game(const Game& game, const Game& wanted) {
  const auto name_of = [](const Game& each) {
    return each.spec().identity() + each.spec().data_variant;
  };
  if (name_of(game) != name_of(wanted))
    throw InputError("the position is of {}, but the game is {}", name_of(game), name_of(wanted));
}

void bind_bridge(py::module_& module) {
  py::register_local_exception_translator(translate);
  spdlog::set_default_logger(
      std::make_shared<spdlog::logger>("mctsnet", std::make_shared<LoggingSink>()));
  show_progress_as_log_lines();
  invocation().on_out_of_memory = [] {
    is_out_of_memory = true;
    set_interrupt_requested(true);
  };
  module.def("choose_resources", detail::choose_resources);
}

}  // namespace mctsnet::python
