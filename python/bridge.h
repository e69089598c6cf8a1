// Crossing between the interpreter and the C++, in both directions.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>
#include <torch/csrc/utils/pybind.h>

#include "core/config/compose.h"
#include "games/game.h"

namespace mctsnet::python {

namespace py = pybind11;

/// Runs `work` on a thread of its own and without the GIL, one call at a time, since the C++ keeps
/// its device and its log in globals. Ctrl-C stops it. PyTorch's generator is left as it was.
void run_without_gil(const std::function<void()>& work);

template <class Work>
auto without_gil(const Work& work) {
  std::optional<decltype(work())> result;
  run_without_gil([&] { result.emplace(work()); });
  return std::move(*result);
}

/// Holds the GIL while the C++, on any thread, calls a user's code.
class Callback {
 public:
  Callback();
  Callback(const Callback&) = delete;
  Callback& operator=(const Callback&) = delete;
  ~Callback();

  static bool is_running();

 private:
  py::gil_scoped_acquire gil_;
};

/// A Python object that any thread may be the last to let go of.
using Held = std::shared_ptr<py::object>;
Held hold(py::object object);

py::object to_python(const Json& json);

/// A new object of the class that is registered for the config's `name` in `group`.
py::object make_registered(const std::string& group, const Config& config,
                           const py::tuple& leading);

/// The shipped configs, and those that stand for the registered classes.
ConfigRequest request_for(const std::string& name, const std::vector<std::string>& overrides);

/// Throws InputError unless `game` is the one that `wanted` is.
void check_same_game(const Game& game, const Game& wanted);

// Each adds its part of the module.
void bind_bridge(py::module_& module);
void bind_positions(py::module_& module);
void bind_tensors(py::module_& module);
void bind_commands(py::module_& module);
void bind_learner(py::module_& module);

// Each lets the config name a Python class.
void add_python_game(const std::string& name);
void add_python_part(const std::string& group, const std::string& name);

}  // namespace mctsnet::python
