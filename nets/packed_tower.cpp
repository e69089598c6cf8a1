#include "nets/packed_tower.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "nets/eigen/trunk.h"
#include "nets/value_reader.h"

namespace mctsnet {
namespace {

using packed::Activation;
using packed::Buffer;
using packed::Dense;
using packed::Weights;

packed::Trunk pack_trunk(const Weights& weights) {
  const auto planes = static_cast<int>(weights.at("tower.trunk.stem.weight").shape.at(1));
  const packed::Array& cell_bias = weights.at("tower.trunk.cell_bias");
  packed::TrunkParameters<const float*> parameters{.cell_bias = cell_bias.data};
  const auto add_layer = [&](const std::string& name) {
    const packed::Array& kernel = weights.at(name + ".weight");
    const std::int64_t channels = cell_bias.shape.at(2);
    const std::int64_t inputs = parameters.weights.empty() ? planes : channels;
    check(kernel.shape == std::vector<std::int64_t>{channels, inputs, 3, 3}, "a kernel is 3 x 3");
    parameters.weights.push_back(kernel.data);
    parameters.biases.push_back(weights.at(name + ".bias").data);
  };
  add_layer("tower.trunk.stem");
  int blocks = 0;
  for (; weights.contains(fmt::format("tower.trunk.blocks.{}.first.bias", blocks)); ++blocks) {
    add_layer(fmt::format("tower.trunk.blocks.{}.first", blocks));
    add_layer(fmt::format("tower.trunk.blocks.{}.second", blocks));
  }
  const auto side = [&](int axis) { return static_cast<int>(cell_bias.shape[axis]); };
  return {{planes, side(0), side(1), side(2), blocks}, parameters};
}

/// From [count, height, width] boards to the cells that a trunk of `shape` sees.
void cut_rims(const float* boards, int count, int rim, const packed::TrunkShape& shape,
              std::vector<float>& inner) {
  const std::ptrdiff_t width = shape.width + (2 * rim);
  inner.clear();
  for (int board = 0; board < count; ++board, boards += width * (shape.height + (2 * rim))) {
    for (int row = rim; row < rim + shape.height; ++row) {
      inner.insert(inner.end(), boards + (row * width) + rim, boards + ((row + 1) * width) - rim);
    }
  }
}

/// Of one position, on the first `pooled` planes: `means` is [pooled + 1, padded channels].
void pool_packed_maps(const float* planes, int pooled, const float* maps,
                      const packed::TrunkShape& shape, float* means) {
  const std::ptrdiff_t cells = std::ptrdiff_t{shape.height} * shape.width;
  const int stride = packed::padded(shape.channels);
  for (int plane = 0; plane <= pooled; ++plane, means += stride) {
    std::fill_n(means, stride, 0);
    float total = 0;
    for (std::ptrdiff_t cell = 0; cell < cells; ++cell) {
      const float weight = plane < pooled ? planes[(plane * cells) + cell] : 1;
      if (weight == 0) continue;
      total += weight;
      for (int index = 0; index < stride; ++index)
        means[index] += weight * maps[(cell * stride) + index];
    }
    for (int index = 0; index < stride; ++index) means[index] /= std::max(total, 1.0F);
  }
}

class PackedResnet final : public PackedTower {
 public:
  PackedResnet(const GameSpec& spec, const Weights& weights)
      : trunk_(pack_trunk(weights)),
        own_planes_(spec.planes),
        rim_((spec.height - trunk_.shape().height) / 2),
        is_pooled_(weights.contains("tower.pooled_summary.bias")),
        summary_(weights, is_pooled_ ? "tower.pooled_summary" : "tower.summary",
                 trunk_.shape().channels),
        policy_(weights, "tower.policy"),
        value_(weights, "tower.value") {
    if (weights.contains("tower.cell_policy.bias"))
      cell_policy_.emplace(weights, "tower.cell_policy");
  }

 private:
  bool takes_hints() const override { return trunk_.shape().planes > own_planes_; }

  void run(const float* planes, int count, Output& output) const override {
    constexpr int kChunk = packed::Trunk::kChunk;
    thread_local packed::Floats maps;
    thread_local packed::Floats means;
    thread_local std::vector<float> inner;
    const packed::TrunkShape& shape = trunk_.shape();
    const int stride = packed::padded(shape.channels);
    const std::ptrdiff_t input_size = std::ptrdiff_t{shape.planes} * shape.height * shape.width;
    const std::ptrdiff_t means_size = std::ptrdiff_t{own_planes_ + 1} * stride;
    maps.resize(std::max<std::size_t>(maps.size(), kChunk * shape.map_size()));
    means.resize(std::max<std::size_t>(means.size(), kChunk * means_size));
    if (rim_ > 0) {
      cut_rims(planes, count * shape.planes, rim_, shape, inner);
      planes = inner.data();
    }
    output.summary.resize(count, summary_.outputs());
    thread_local Buffer by_cell;
    const int cells = cell_policy_ ? shape.height * shape.width : 0;
    by_cell.resize(count * cells, 1);
    for (int first = 0; first < count; first += kChunk) {
      const int positions = std::min(kChunk, count - first);
      trunk_.forward(planes + (first * input_size), positions, maps.data());
      for (int row = 0; is_pooled_ && row < positions; ++row) {
        pool_packed_maps(planes + ((first + row) * input_size), own_planes_,
                         &maps[row * shape.map_size()], shape, &means[row * means_size]);
      }
      summary_.forward({is_pooled_ ? means.data() : maps.data(), stride, shape.channels}, positions,
                       Activation::kNone, output.summary[first]);
      if (cell_policy_) {
        cell_policy_->forward({maps.data(), stride, shape.channels}, positions * cells,
                              Activation::kNone, by_cell[first * cells]);
      }
    }
    output.summary.normalise();
    output.summary.apply_tanh();
    policy_.forward(output.summary, output.policy_logits);
    value_.forward(output.summary, output.value_logits);
    for (int row = 0; row < by_cell.rows(); ++row)
      output.policy_logits[row / cells][row % cells] += *by_cell[row];
  }

  packed::Trunk trunk_;
  int own_planes_;
  int rim_;
  bool is_pooled_;
  Dense summary_;
  packed::Mlp policy_;
  packed::Mlp value_;
  std::optional<Dense> cell_policy_;
};

class PackedMlpTower final : public PackedTower {
 public:
  PackedMlpTower(const GameSpec& spec, const Weights& weights)
      : actions_(spec.actions), values_(ValueReader(spec).size()) {
    while (weights.contains(fmt::format("tower.hidden.{}.bias", layers_.size()))) {
      layers_.emplace_back(weights, fmt::format("tower.hidden.{}", layers_.size()));
    }
    if (weights.contains("tower.policy.bias")) policy_.emplace(weights, "tower.policy");
    if (weights.contains("tower.value.bias")) value_.emplace(weights, "tower.value");
  }

 private:
  void run(const float* planes, int count, Output& output) const override {
    thread_local Buffer below;
    Buffer& top = output.summary;
    const Dense& first = layers_.front();
    top.resize(count, first.outputs());
    first.forward({planes, first.inputs(), first.inputs()}, count, Activation::kRelu, top[0]);
    for (const Dense& layer : std::span(layers_).subspan(1)) {
      std::swap(below, top);
      layer.forward(below, Activation::kRelu, top);
    }
    run_head(policy_, actions_, top, output.policy_logits);
    run_head(value_, values_, top, output.value_logits);
    top.apply_tanh();
  }

  static void run_head(const std::optional<Dense>& head, int size, const Buffer& input,
                       Buffer& logits) {
    if (head) return head->forward(input, Activation::kNone, logits);
    logits.resize(input.rows(), size);
    for (int row = 0; row < input.rows(); ++row) std::fill_n(logits[row], size, 0);
  }

  int actions_;
  int values_;
  std::vector<Dense> layers_;
  std::optional<Dense> policy_;
  std::optional<Dense> value_;
};

class PackedEvaluator final : public Evaluator {
 public:
  PackedEvaluator(GamePtr game, PackedTowerPtr tower, ValueReading reading)
      : game_(std::move(game)), tower_(std::move(tower)), reader_(game_->spec(), reading) {}

  bool is_network() const override { return true; }

  Evaluations evaluate(const States& positions,
                       std::span<const std::uint64_t> /*seeds*/) const override {
    thread_local PackedTower::Output output;
    tower_->forward(*game_, positions, output);
    const std::size_t actions = game_->spec().actions;
    Evaluations evaluations{.priors = std::vector<float>(positions.size() * actions),
                            .values = std::vector<PlayerValues>(positions.size())};
    for (int row = 0; row < positions.size(); ++row) {
      float* const prior = &evaluations.priors[row * actions];
      const ActionList legal = game_->legal_actions(positions[row]);
      write_log_policy(output.policy_logits[row], legal, prior);
      for (const Action action : legal) prior[action] = std::exp(prior[action]);
      evaluations.values[row] =
          reader_.values(output.value_logits[row], game_->mover(positions[row]));
    }
    return evaluations;
  }

 private:
  GamePtr game_;
  PackedTowerPtr tower_;
  ValueReader reader_;
};

}  // namespace

void PackedTower::forward(const Game& game, const States& positions, Output& output) const {
  thread_local std::vector<float> planes;
  const GameSpec& spec = game.spec();
  const std::size_t depth = spec.planes + (takes_hints() ? spec.hints.planes : 0);
  planes.resize(depth * spec.height * spec.width * positions.size());
  encode_for_network(game, positions, takes_hints(), planes);
  run(planes.data(), positions.size(), output);
}

PackedTowerPtr pack_tower(const std::string& kind, const GameSpec& spec, const Weights& weights) {
  if (kind == "resnet" || kind == "pooled_resnet")
    return std::make_shared<const PackedResnet>(spec, weights);
  if (kind == "mlp") return std::make_shared<const PackedMlpTower>(spec, weights);
  return nullptr;
}

void write_log_policy(const float* logits, const ActionList& legal, float* log_policy) {
  float greatest = -std::numeric_limits<float>::infinity();
  for (const Action action : legal) greatest = std::max(greatest, logits[action]);
  float total = 0;
  for (const Action action : legal) total += std::exp(logits[action] - greatest);
  const float log_total = std::log(total);
  for (const Action action : legal) log_policy[action] = logits[action] - greatest - log_total;
}

EvaluatorPtr make_packed_evaluator(GamePtr game, PackedTowerPtr tower, ValueReading reading) {
  return std::make_shared<const PackedEvaluator>(std::move(game), std::move(tower), reading);
}

}  // namespace mctsnet
