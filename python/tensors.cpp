// What a search shows to its parts and to its loss. The headers that declare them give the shapes,
// and so does mctsnet/_core.pyi. A tensor that is undefined is None.

#include "mctsnet/objective.h"
#include "python/bridge.h"

namespace mctsnet::python {
namespace {

void bind_inputs_of_parts(py::module_& module) {
  py::class_<Shapes>(module, "Shapes",
                     "The sizes that the parts after the embedding are built for.")
      .def_readonly("actions", &Shapes::actions)
      .def_readonly("players", &Shapes::players)
      .def_readonly("value_size", &Shapes::value_size)
      .def_property_readonly("memory", [](const Shapes& self) { return self.memory.size(); })
      .def_property_readonly("learned", &Shapes::learned_size)
      .def_property_readonly("transition", &Shapes::transition_size)
      .def_property_readonly("statistics", [](const Shapes&) { return Shapes::statistics_size(); });
  py::class_<TowerOutput>(module, "TowerOutput", "The tower on N positions.")
      .def_readonly("maps", &TowerOutput::maps)
      .def_readonly("summary", &TowerOutput::summary)
      .def_readonly("legal", &TowerOutput::legal)
      .def_readonly("log_prior", &TowerOutput::log_prior)
      .def_readonly("value_logits", &TowerOutput::value_logits)
      .def_readonly("policy_logits", &TowerOutput::policy_logits);
  py::class_<Edges>(module, "Edges", "E moves, each from a parent to a child.")
      .def_readonly("transition", &Edges::transition)
      .def_readonly("statistics", &Edges::statistics)
      .def_readonly("siblings", &Edges::siblings)
      .def_readonly("first_memory", &Edges::first_memory);
  py::class_<Siblings>(module, "Siblings", "The N other children of E edges' parents.")
      .def_readonly("memory", &Siblings::memory)
      .def_readonly("edges", &Siblings::edges)
      .def_readonly("owner", &Siblings::owner)
      .def_readonly("owners", &Siblings::owners);
  py::class_<RootContext>(module, "RootContext", "Where each of K turns stands in its search.")
      .def_readonly("root_memory", &RootContext::root_memory)
      .def_readonly("line_memory", &RootContext::line_memory)
      .def_readonly("line_share", &RootContext::line_share)
      .def_readonly("depth", &RootContext::depth)
      .def_readonly("simulations", &RootContext::simulations)
      .def_readonly("budget_left", &RootContext::budget_left);
  py::class_<Neighbourhood>(module, "Neighbourhood", "K turns, and the E children that they have.")
      .def_readonly("memory", &Neighbourhood::memory)
      .def_readonly("legal", &Neighbourhood::legal)
      .def_readonly("log_prior", &Neighbourhood::log_prior)
      .def_readonly("visits", &Neighbourhood::visits)
      .def_readonly("child_memory", &Neighbourhood::child_memory)
      .def_readonly("child_parent", &Neighbourhood::child_parent)
      .def_readonly("child_slot", &Neighbourhood::child_slot)
      .def_readonly("edges", &Neighbourhood::edges)
      .def_readonly("mean_value", &Neighbourhood::mean_value)
      .def_readonly("child_advantage", &Neighbourhood::child_advantage)
      .def_readonly("context", &Neighbourhood::context)
      .def_readonly("readout_log_policy", &Neighbourhood::readout_log_policy)
      .def("by_action", &Neighbourhood::by_action, py::arg("per_child"),
           "[E] to [K, A], with zeros where an action has no child.");
}

void bind_trace(py::module_& module) {
  py::class_<Answers>(module, "Answers", "The readouts of B roots at each of R moments.")
      .def_readonly("log_policy", &Answers::log_policy)
      .def_readonly("value_logits", &Answers::value_logits)
      .def_readonly("visits", &Answers::visits)
      .def_readonly("move_logits", &Answers::move_logits)
      .def_readonly("log_doubt", &Answers::log_doubt);
  py::class_<Decisions>(module, "Decisions", "All D draws from the simulation policy.")
      .def_readonly("simulation", &Decisions::simulation)
      .def_readonly("tree", &Decisions::tree)
      .def_readonly("node", &Decisions::node)
      .def_readonly("seen", &Decisions::seen)
      .def_readonly("open", &Decisions::open)
      .def_readonly("log_policy", &Decisions::log_policy)
      .def_readonly("action", &Decisions::action)
      .def_readonly("log_probability", &Decisions::log_probability)
      .def_readonly("entropy", &Decisions::entropy);
  py::class_<TracedNodes>(module, "TracedNodes", "All N nodes, as the search left them.")
      .def_readonly("tree", &TracedNodes::tree)
      .def_readonly("visits", &TracedNodes::visits)
      .def_readonly("is_turn", &TracedNodes::is_turn)
      .def_readonly("memory", &TracedNodes::memory)
      .def_readonly("mean_value", &TracedNodes::mean_value);
  py::class_<Trace>(module, "Trace", "M simulations on each of B trees, with autograd alive.")
      .def_readonly("answers", &Trace::answers)
      .def_readonly("path_log_probability", &Trace::path_log_probability)
      .def_readonly("path_entropy", &Trace::path_entropy)
      .def_readonly("path_length", &Trace::path_length)
      .def_readonly("decisions", &Trace::decisions)
      .def_readonly("nodes", &Trace::nodes)
      .def_readonly("tower", &Trace::tower);
  py::class_<Targets>(module, "Targets", "The labels of B positions.")
      .def_readonly("policy", &Targets::policy)
      .def_readonly("exact", &Targets::exact)
      .def_readonly("values", &Targets::values)
      .def_readonly("move_values", &Targets::move_values)
      .def_readonly("weight", &Targets::weight)
      .def(py::init<Tensor, Tensor, Tensor, Tensor, Tensor>(), py::arg("policy"), py::arg("exact"),
           py::arg("values"), py::arg("move_values"), py::arg("weight"));
  py::class_<Objective::Terms>(module, "Terms",
                               "A search's losses. `surrogate` is the scalar to differentiate.")
      .def_readonly("losses", &Objective::Terms::losses)
      .def_readonly("credit", &Objective::Terms::credit)
      .def_readonly("of_trace", &Objective::Terms::of_trace)
      .def_readonly("surrogate", &Objective::Terms::surrogate);
}

}  // namespace

void bind_tensors(py::module_& module) {
  bind_inputs_of_parts(module);
  bind_trace(module);
}

}  // namespace mctsnet::python
