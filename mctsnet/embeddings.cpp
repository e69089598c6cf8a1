// ε: four ways from the tower to a memory vector.

#include "mctsnet/parts.h"
#include "mctsnet/tally.h"

namespace mctsnet {
namespace {

/// The vector that the tower's own heads read, so a trained tower gives a meaningful memory at
/// once. With `with_value` the value head's verdict follows it, and need not be learned again.
class SummaryEmbedding : public Embedding {
 public:
  SummaryEmbedding(const Config& config, const GameSpec& spec, const Tower& tower)
      : SummaryEmbedding(config, spec, tower.summary_size()) {}

  MemoryShape shape() const final {
    return {.cells = size_, .has_tally = with_tally_, .has_value = with_value_};
  }
  Tensor forward(const TowerOutput& tower) final {
    std::vector<Tensor> pieces{features(tower.summary)};
    if (with_value_) pieces.push_back(coding_.beliefs(tower.value_logits));
    if (with_tally_)
      pieces.push_back(detail::first_tally(coding_.scaled_values(tower.value_logits)));
    return pieces.size() == 1 ? pieces.front() : torch::cat(pieces, 1);
  }

 protected:
  SummaryEmbedding(const Config& config, const GameSpec& spec, int features)
      : coding_(spec),
        with_value_(config["with_value"].boolean()),
        with_tally_(config["with_tally"].boolean()),
        size_(features + (with_value_ ? coding_.size() : 0) +
              (with_tally_ ? Shapes::tally_size(spec.players) : 0)) {}

 private:
  virtual Tensor features(const Tensor& summary) { return summary; }

  ValueCoding coding_;
  bool with_value_;
  bool with_tally_;
  int size_;
};

/// Keeps of the summary what the search needs, since all its networks grow with the memory.
class ProjectedEmbedding final : public SummaryEmbedding {
 public:
  ProjectedEmbedding(const Config& config, const GameSpec& spec, const Tower& tower)
      : SummaryEmbedding(config, spec, config["size"].integer(1, kMaxLayerWidth)),
        project_(register_module(
            "project",
            torch::nn::Linear(tower.summary_size(), config["size"].integer(1, kMaxLayerWidth)))) {}

 private:
  Tensor features(const Tensor& summary) override { return project_(summary).tanh(); }

  torch::nn::Linear project_;
};

/// The paper's: a linear layer on the trunk's maps.
class DenseEmbedding final : public Embedding {
 public:
  DenseEmbedding(const Config& config, const GameSpec& spec, const Tower& tower)
      : size_(config["size"].integer(1, kMaxLayerWidth)),
        project_(register_module(
            "project", torch::nn::Linear(tower.channels() * spec.height * spec.width, size_))) {}

  MemoryShape shape() const override { return {.cells = size_}; }
  Tensor forward(const TowerOutput& tower) override {
    return project_(tower.maps.permute({0, 2, 3, 1}).flatten(1));
  }

 private:
  int size_;
  torch::nn::Linear project_;
};

/// dream-go's: a few planes over the board, ending in tanh.
class PlanesEmbedding final : public Embedding {
 public:
  PlanesEmbedding(const Config& config, const GameSpec& spec, const Tower& tower)
      : shape_{.planes = config["planes"].integer(1, 16), .cells = spec.height * spec.width},
        project_(
            register_module("project", torch::nn::Conv2d(tower.channels(), shape_.planes, 1))) {}

  MemoryShape shape() const override { return shape_; }
  Tensor forward(const TowerOutput& tower) override {
    return project_(tower.maps).tanh().flatten(1);
  }

 private:
  MemoryShape shape_;
  torch::nn::Conv2d project_;
};

const bool has_embeddings = Embeddings::add<SummaryEmbedding>("summary") &&
                            Embeddings::add<ProjectedEmbedding>("projected") &&
                            Embeddings::add<DenseEmbedding>("dense") &&
                            Embeddings::add<PlanesEmbedding>("planes");

}  // namespace
}  // namespace mctsnet
