// β: five ways to fold a child's memory into its parent's.

#include "mctsnet/parts.h"
#include "nets/fused_gru.h"

namespace mctsnet {
namespace {

/// What a child tells its parent: its memory, the move and, unlike in the paper, optionally the
/// visits and the prior.
class Message {
 public:
  Message(const Config& config, const Shapes& shapes)
      : with_statistics_(config["statistics"].boolean()),
        size_(shapes.memory.size() + shapes.transition_size() +
              (with_statistics_ ? Shapes::statistics_size() : 0)) {}

  int size() const { return size_; }

  Tensor operator()(const Tensor& child, const Edges& edges) const {
    return with_statistics_ ? torch::cat({child, edges.transition, edges.statistics}, 1)
                            : torch::cat({child, edges.transition}, 1);
  }

 private:
  bool with_statistics_;
  int size_;
};

/// A soft maximum of features over some children, which is 0 where there is none, is that of the
/// sum of their votes.
Tensor votes(torch::nn::Linear& features, const Tensor& messages) {
  return (kPoolingSharpness * features(messages).tanh_()).exp_();
}

Tensor summed_votes(torch::nn::Linear& features, const Message& message, const Siblings& siblings) {
  const Tensor each = votes(features, message(siblings.memory, siblings.edges));  // [N, C]
  return add_rows(each.new_zeros({siblings.owners, each.size(1)}), siblings.owner, each);
}

Tensor soft_maximum(const Tensor& summed) { return (summed + 1).log() / kPoolingSharpness; }

/// Each step mixes the old memory with a tanh, so no number of simulations can blow it up. With
/// `hidden` above 0, the cell's input is a layer that has seen both the child and the parent.
class GruBackup : public Backup {
 public:
  GruBackup(const Config& config, const Shapes& shapes, int pooled_size = 0)
      : message_(config, shapes) {
    const int memory = shapes.memory.size();
    const int hidden = config["hidden"].integer(0, kMaxLayerWidth);

    const int inputs = message_.size() + pooled_size;
    if (hidden > 0) {
      compare_ = register_module("compare", torch::nn::Linear(memory + inputs, hidden));
    }
    cell_ = register_module("cell", torch::nn::GRUCell(hidden > 0 ? hidden : inputs, memory));
    cell_->bias_hh.detach().chunk(3)[1].fill_(kKeepBias);  // The gates go reset, update, new.
  }

  Tensor forward(const Tensor& parent, const Tensor& child, const Edges& edges) override {
    Tensor heard = message_(child, edges);
    if (edges.siblings.defined()) heard = torch::cat({edges.siblings, heard}, 1);
    return run_gru(cell_, compare_ ? compare_(torch::cat({parent, heard}, 1)).relu_() : heard,
                   parent);
  }

 protected:
  const Message& message() const { return message_; }

 private:
  Message message_;
  torch::nn::Linear compare_ = nullptr;
  torch::nn::GRUCell cell_ = nullptr;
};

/// When a parent's best child turns out badly, its worth is that of the second best, which a memory
/// that has only heard one child at a time must somehow have kept. This one is shown them all.
class SiblingGruBackup final : public GruBackup {
 public:
  SiblingGruBackup(const Config& config, const Shapes& shapes)
      : SiblingGruBackup(config, shapes, config["siblings"].integer(1, kMaxLayerWidth)) {}

  bool reads_siblings() const override { return true; }

  Tensor pool_siblings(const Siblings& siblings) override {
    return soft_maximum(summed_votes(sibling_, message(), siblings));
  }

 private:
  SiblingGruBackup(const Config& config, const Shapes& shapes, int pooled_size)
      : GruBackup(config, shapes, pooled_size),
        sibling_(register_module("sibling", torch::nn::Linear(message().size(), pooled_size))) {}

  torch::nn::Linear sibling_;
};

/// Begins from the parent's first memory each time, and hears all its children alike. So h follows
/// from the children as they are, and not from the order of their news, and has no past in which to
/// drift.
class TreeGruBackup final : public Backup {
 public:
  TreeGruBackup(const Config& config, const Shapes& shapes) : message_(config, shapes) {
    const int memory = shapes.memory.size();
    const int pooled = config["siblings"].integer(1, kMaxLayerWidth);
    const int hidden = config["hidden"].integer(0, kMaxLayerWidth);
    sibling_ = register_module("sibling", torch::nn::Linear(message_.size(), pooled));
    if (hidden > 0)
      compare_ = register_module("compare", torch::nn::Linear(memory + pooled, hidden));
    cell_ = register_module("cell", torch::nn::GRUCell(hidden > 0 ? hidden : pooled, memory));
  }

  bool reads_first_memory() const override { return true; }
  bool reads_siblings() const override { return true; }

  Tensor pool_siblings(const Siblings& siblings) override {
    return summed_votes(sibling_, message_, siblings);
  }

  Tensor forward(const Tensor& /*parent*/, const Tensor& child, const Edges& edges) override {
    const Tensor& first = edges.first_memory;
    const Tensor heard = soft_maximum(edges.siblings + votes(sibling_, message_(child, edges)));
    return run_gru(cell_, compare_ ? compare_(torch::cat({first, heard}, 1)).relu_() : heard,
                   first);
  }

 private:
  Message message_;
  torch::nn::Linear sibling_ = nullptr;
  torch::nn::Linear compare_ = nullptr;
  torch::nn::GRUCell cell_ = nullptr;
};

/// The paper's: h + gate(φ) * f(φ), φ being all the inputs.
class GatedBackup final : public Backup {
 public:
  GatedBackup(const Config& config, const Shapes& shapes)
      : message_(config, shapes),
        gate_and_update_(add_mlp(*this, "gate_and_update", shapes.memory.size() + message_.size(),
                                 config["hidden"].integer(1, kMaxLayerWidth),
                                 2 * shapes.memory.size())) {}

  Tensor forward(const Tensor& parent, const Tensor& child, const Edges& edges) override {
    const std::vector<Tensor> halves =
        gate_and_update_->forward(torch::cat({parent, message_(child, edges)}, 1)).chunk(2, 1);
    // The tanh lets a memory grow by at most 1 a simulation, where feedback would compound.
    return parent + (torch::sigmoid(halves[0] - kKeepBias) * halves[1].tanh());
  }

 private:
  Message message_;
  MlpPtr gate_and_update_;
};

/// The paper's ablation: f(φ), with nothing that keeps the old memory.
class MlpBackup final : public Backup {
 public:
  MlpBackup(const Config& config, const Shapes& shapes)
      : message_(config, shapes),
        update_(add_mlp(*this, "update", shapes.memory.size() + message_.size(),
                        config["hidden"].integer(1, kMaxLayerWidth), shapes.memory.size())) {}

  Tensor forward(const Tensor& parent, const Tensor& child, const Edges& edges) override {
    return update_->forward(torch::cat({parent, message_(child, edges)}, 1)).tanh();
  }

 private:
  Message message_;
  MlpPtr update_;
};

const bool has_backups = Backups::add<GruBackup>("gru") &&
                         Backups::add<SiblingGruBackup>("sibling_gru") &&
                         Backups::add<TreeGruBackup>("tree_gru") &&
                         Backups::add<GatedBackup>("gated") && Backups::add<MlpBackup>("mlp");

}  // namespace
}  // namespace mctsnet
