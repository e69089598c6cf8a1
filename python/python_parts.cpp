// The classes of mctsnet/parts.py as MCTSnet's parts. Both sides share each weight's one tensor.

#include <fmt/ranges.h>

#include "core/strings.h"
#include "mctsnet/estimator.h"
#include "mctsnet/tally.h"
#include "python/bridge.h"

namespace mctsnet::python {
namespace {

constexpr std::int64_t kAnySize = -1;

/// Its constructor, and its methods that are not overrides, need the GIL.
template <class Part>
class PythonPart : public Part {
 public:
  // PyTorch's own way leaves a buffer of whole numbers as it is.
  void to(torch::Device device, torch::Dtype type, bool /*non_blocking*/) override {
    to(device, false);
    to(type, false);
  }
  void to(torch::Dtype type, bool /*non_blocking*/) override {
    const Callback callback;
    module_->attr("to")(type);
  }
  void to(torch::Device device, bool /*non_blocking*/) override {
    const Callback callback;
    module_->attr("to")(device);
  }

 protected:
  PythonPart(const std::string& group, const Config& config, const py::tuple& sizes)
      : module_(hold(make_registered(group, config, sizes))), name_(config["name"].text()) {}

  py::object member(const char* name) const { return module_->attr(name); }
  bool is_set(const char* name) const { return py::bool_(member(name)); }

  /// Under the names that they have in Python.
  void share_weights() {
    const auto weights = py::module_::import("mctsnet.parts").attr("weights_to_share")(*module_);
    for (const auto& [name, weight] :
         weights.template cast<std::vector<std::pair<std::string, Tensor>>>()) {
      const std::vector<std::string> path = detail::split(name, '.');
      torch::nn::Module* owner = this;
      for (const std::string& child : std::span(path).first(path.size() - 1)) {
        if (!owner->named_children().contains(child))
          owner->register_module(child, std::make_shared<torch::nn::Module>());
        owner = owner->named_children()[child].get();
      }
      owner->register_parameter(path.back(), weight);
    }
  }

  /// The C++ trusts its own parts, and would read past the end of a tensor that is too small.
  Tensor checked(const py::handle& given, const std::vector<std::int64_t>& shape,
                 const Tensor& like, std::string_view what = "forward()") const {
    if (!py::isinstance(given, py::module_::import("torch").attr("Tensor")))
      throw InputError("{}: {} must give a tensor, not {:.80}", name_, what,
                       std::string(py::repr(given)));
    const auto tensor = given.cast<Tensor>();
    const auto fits = [](std::int64_t size, std::int64_t wanted) {
      return wanted == size || wanted == kAnySize;
    };
    if (!std::ranges::equal(tensor.sizes(), shape, fits))
      throw InputError("{}: {} must give shape {}, not {}", name_, what, shape,
                       tensor.sizes().vec());
    if (tensor.dtype() != like.dtype() || tensor.device() != like.device() ||
        tensor.layout() != torch::kStrided)
      throw InputError("{}: {} must give {}, not {}", name_, what, like.toString(),
                       tensor.toString());
    return tensor;
  }

  /// The user gets copies of the structs, which may be kept.
  template <class... Inputs>
  py::object call(const char* method, const Inputs&... inputs) const {
    return member(method)(py::cast(inputs, py::return_value_policy::copy)...);
  }

 private:
  Held module_;
  std::string name_;
};

class PythonEmbedding final : public PythonPart<Embedding> {
 public:
  PythonEmbedding(const Config& config, const GameSpec& spec, const Tower& tower)
      : PythonPart("agent/embedding", config,
                   py::make_tuple(GameSpec(spec), tower.channels(), tower.summary_size())),
        coding_(spec),
        size_(member("size").cast<int>()),
        tally_(is_set("with_tally") ? Shapes::tally_size(spec.players) : 0) {
    if (size_ < 1 || size_ > kMaxLayerWidth)
      config["name"].fail(fmt::format("its size must be 1 to {}", kMaxLayerWidth));
    share_weights();
  }

  MemoryShape shape() const override { return {.cells = size_ + tally_, .has_tally = tally_ > 0}; }

  Tensor forward(const TowerOutput& tower) override {
    const Callback callback;
    Tensor memory = checked(call("__call__", tower), {tower.summary.size(0), size_}, tower.summary);
    if (tally_ == 0) return memory;
    return torch::cat({memory, detail::first_tally(coding_.scaled_values(tower.value_logits))}, 1);
  }

 private:
  ValueCoding coding_;
  int size_;
  int tally_;
};

class PythonBackup final : public PythonPart<Backup> {
 public:
  PythonBackup(const Config& config, const Shapes& shapes)
      : PythonPart("agent/backup", config, py::make_tuple(Shapes(shapes))),
        reads_first_memory_(is_set("reads_first_memory")),
        reads_siblings_(is_set("reads_siblings")) {
    share_weights();
  }

  Tensor forward(const Tensor& parent, const Tensor& child, const Edges& edges) override {
    const Callback callback;
    return checked(call("__call__", parent, child, edges), parent.sizes().vec(), parent);
  }

  Tensor pool_siblings(const Siblings& siblings) override {
    const Callback callback;
    return checked(call("pool_siblings", siblings), {siblings.owners, kAnySize}, siblings.memory,
                   "pool_siblings()");
  }

  bool reads_first_memory() const override { return reads_first_memory_; }
  bool reads_siblings() const override { return reads_siblings_; }

 private:
  bool reads_first_memory_;
  bool reads_siblings_;
};

class PythonPolicy final : public PythonPart<SimulationPolicy> {
 public:
  PythonPolicy(const Config& config, const Shapes& shapes)
      : PythonPart("agent/simulation_policy", config, py::make_tuple(Shapes(shapes))),
        reads_readout_(is_set("reads_readout")),
        reads_context_(is_set("reads_context")) {
    share_weights();
  }

  Tensor forward(const Neighbourhood& nodes) override {
    const Callback callback;
    return checked(call("__call__", nodes), nodes.legal.sizes().vec(), nodes.memory);
  }

  bool reads_readout() const override { return reads_readout_; }
  bool reads_context() const override { return reads_context_; }

 private:
  bool reads_readout_;
  bool reads_context_;
};

class PythonReadout final : public PythonPart<Readout> {
 public:
  PythonReadout(const Config& config, const Shapes& shapes)
      : PythonPart("agent/readout", config, py::make_tuple(Shapes(shapes))),
        values_(shapes.value_size),
        reads_context_(is_set("reads_context")) {
    share_weights();
  }

  ReadoutLogits forward(const Neighbourhood& roots) override {
    const Callback callback;
    const py::object given = call("__call__", roots);
    if (!py::isinstance<py::tuple>(given) || py::len(given) < 2 || py::len(given) > 4)
      throw InputError("a readout must give ReadoutLogits, not {:.80}",
                       std::string(py::repr(given)));
    const py::tuple all = given;
    const std::int64_t count = roots.legal.size(0);
    const auto item = [&](std::size_t index, const char* name,
                          const std::vector<std::int64_t>& shape) {
      const bool is_absent = index >= 2 && (index >= all.size() || all[index].is_none());
      return is_absent ? Tensor() : checked(all[index], shape, roots.memory, name);
    };
    return {item(0, "policy_logits", roots.legal.sizes().vec()),
            item(1, "value_logits", {count, values_}),
            item(2, "move_logits", roots.legal.sizes().vec()), item(3, "log_doubt", {count})};
  }

  bool reads_context() const override { return reads_context_; }

 private:
  int values_;
  bool reads_context_;
};

class PythonEstimator final : public PythonPart<Estimator> {
 public:
  explicit PythonEstimator(const Config& config)
      : PythonPart("trainer/estimator", config, py::tuple()),
        searches_(member("searches_per_root").cast<int>()),
        detaches_(is_set("detaches_policy_inputs")) {
    if (searches_ < 1 || searches_ > 1024)
      config["name"].fail("its searches_per_root must be 1 to 1024");
  }

  void attach(const Shapes& shapes) override {
    const Callback callback;
    call("attach", shapes);
    share_weights();
  }

  int searches_per_root() const override { return searches_; }
  bool detaches_policy_inputs() const override { return detaches_; }

  Tensor objective(const Tensor& losses) const override {
    const Callback callback;
    return checked(call("objective", losses), {losses.size(1)}, losses, "objective()");
  }

  Tensor returns(const Tensor& losses, double progress) const override {
    const Callback callback;
    return checked(call("returns", losses, progress), paths_of(losses), losses, "returns()")
        .detach();
  }

  Tensor credit(const Tensor& losses, const Trace& trace, double progress) const override {
    const Callback callback;
    return checked(call("credit", losses, trace, progress), paths_of(losses), losses, "credit()")
        .detach();
  }

  Tensor surrogate(const Tensor& losses, const Trace& trace, const Tensor& returns,
                   double progress) const override {
    const Callback callback;
    return checked(call("__call__", losses, trace, returns, progress), {}, losses);
  }

 private:
  static std::vector<std::int64_t> paths_of(const Tensor& losses) {
    return {losses.size(0) - 1, losses.size(1)};
  }

  int searches_;
  bool detaches_;
};

template <class Kinds, class Kind>
void add_kind(const std::string& name) {
  Kinds::add(name, [](const Config& config, const auto&... sizes) {
    const Callback callback;
    return std::make_shared<Kind>(config, sizes...);
  });
}

}  // namespace

void add_python_part(const std::string& group, const std::string& name) {
  static const std::map<std::string, void (*)(const std::string&)> adders{
      {"agent/embedding", add_kind<Embeddings, PythonEmbedding>},
      {"agent/backup", add_kind<Backups, PythonBackup>},
      {"agent/simulation_policy", add_kind<SimulationPolicies, PythonPolicy>},
      {"agent/readout", add_kind<Readouts, PythonReadout>},
      {"trainer/estimator", add_kind<Estimators, PythonEstimator>}};
  adders.at(group)(name);
}

}  // namespace mctsnet::python
