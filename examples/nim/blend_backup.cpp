// A backup rule: the parent's memory moves a fixed share of the way to what its child says.
#include "mctsnet/parts.h"

namespace mctsnet {
namespace {

class BlendBackup final : public Backup {
 public:
  BlendBackup(const Config& config, const Shapes& shapes)
      : rate_(config["rate"].number(0, 1)), flip_(shapes.memory.size(), shapes.memory.size()) {
    register_module("flip", flip_);
  }

  Tensor forward(const Tensor& parent, const Tensor& child, const Edges& /*edges*/) override {
    return parent.lerp(flip_(child).tanh(), rate_);  // [E, H]
  }

 private:
  double rate_;
  torch::nn::Linear flip_;
};

const bool has_blend = Backups::add<BlendBackup>("blend");

}  // namespace
}  // namespace mctsnet
