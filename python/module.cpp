// mctsnet._core, which the package in mctsnet/ wraps.

#include "jobs/composition.h"
#include "jobs/provenance.h"
#include "python/bridge.h"

PYBIND11_MODULE(_core, module) {  // NOLINT: the macro's own names and casts.
  using namespace mctsnet;
  using namespace mctsnet::python;
  bind_bridge(module);
  bind_positions(module);
  bind_tensors(module);
  bind_commands(module);
  bind_learner(module);
  module.attr("VERSION") = release_number();
  module.def("quoted", as_override_text);
  module.def("groups", [] { return list_groups(request_for("", {}).search_path); });
  module.def("add_class", [](const std::string& group, const std::string& name) {
    run_without_gil(
        [&] { group == "game" ? add_python_game(name) : add_python_part(group, name); });
  });
}
