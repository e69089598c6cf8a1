#include "nets/eigen/layers.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include <Eigen/Core>

#include "nets/eigen/gru_gates.h"

namespace mctsnet::packed {
namespace {

/// A padded row. Whole vector registers fill it, so every number takes the same instructions.
using Row = Eigen::Map<Eigen::ArrayXf, Eigen::AlignedMax>;

}  // namespace

void Buffer::resize(int rows, int width) {
  rows_ = rows;
  width_ = width;
  stride_ = padded(width);
  values_.resize(std::max(values_.size(), static_cast<std::size_t>(rows) * stride_));
}

void Buffer::apply_tanh() {
  Row all(values_.data(), std::ptrdiff_t{rows_} * stride_);
  all = all.tanh();
}

void Buffer::soft_maximum(float sharpness, float* maxima) const {
  Eigen::Map<Eigen::ArrayXf> sums(maxima, width_);
  sums.setOnes();
  for (int row = 0; row < rows_; ++row) {
    sums += (sharpness * Eigen::Map<const Eigen::ArrayXf>((*this)[row], width_)).exp();
  }
  sums = sums.log() / sharpness;
}

void Buffer::normalise() {
  constexpr float kEpsilon = 1e-5F;  // LibTorch's.
  for (int index = 0; index < rows_; ++index) {
    Row row((*this)[index], width_);
    row -= row.mean();
    row /= std::sqrt(row.square().mean() + kEpsilon);
  }
}

Dense::Dense(const Weights& weights, const std::string& name, int channels)
    : Dense(weights.at(name + ".weight"), weights.at(name + ".bias"), channels) {}

Dense::Dense(const Array& weight, const Array& bias, int channels)
    : inputs_(static_cast<int>(weight.shape[1])),
      outputs_(static_cast<int>(weight.shape[0])),
      matrix_(inputs_, outputs_),
      bias_(padded(outputs_)) {
  for (int input = 0; input < inputs_; ++input)
    matrix_.set_row(input, weight.data + input, inputs_, outputs_);
  std::copy_n(bias.data, outputs_, bias_.begin());
  const int depth = channels > 0 ? channels : inputs_;
  for (int cell = 0; cell < inputs_ / depth; ++cell) taps_.push_back({cell, cell * depth});
}

void Dense::forward(const Rows& input, int count, Activation activation, float* output,
                    const float* bias) const {
  constexpr int kBlock = 48;
  const int cells = static_cast<int>(taps_.size());
  std::array<int, kBlock> rows{};
  std::iota(rows.begin(), rows.end(), 0);
  for (int first = 0; first < count; first += kBlock) {
    multiply(
        {input.data + (std::ptrdiff_t{first} * cells * input.stride), input.stride, input.depth,
         cells},
        std::span(rows).first(std::min(kBlock, count - first)), taps_, matrix_,
        {.bias = bias != nullptr ? bias : bias_.data(), .relu = activation == Activation::kRelu},
        output + (std::ptrdiff_t{first} * matrix_.stride()));
  }
}

void Dense::forward(const Buffer& input, Activation activation, Buffer& output,
                    int first_column) const {
  if (first_column + inputs_ > input.width()) throw std::length_error("a layer lacks inputs");
  output.resize(input.rows(), outputs_);
  forward(input.columns(first_column, inputs_), input.rows(), activation, output[0]);
}

void Mlp::forward(const Buffer& input, Buffer& output) const {
  thread_local Buffer hidden;
  hidden_.forward(input, Activation::kRelu, hidden);
  output_.forward(hidden, Activation::kNone, output);
}

GruCell::GruCell(const Weights& weights, const std::string& name)
    : from_input_(weights.at(name + ".weight_ih"), weights.at(name + ".bias_ih")),
      from_state_(weights.at(name + ".weight_hh"), weights.at(name + ".bias_hh")) {}

void GruCell::forward(const Buffer& input, int first_column, const Buffer& state,
                      Buffer& output) const {
  thread_local Buffer by_input;
  thread_local Buffer by_state;
  from_input_.forward(input, Activation::kNone, by_input, first_column);
  from_state_.forward(state, Activation::kNone, by_state);
  output.resize(input.rows(), from_state_.inputs());

  for (int row = 0; row < output.rows(); ++row)
    run_gates({by_input[row], by_state[row], output.width()}, state[row], output.width(),
              output[row]);
}

}  // namespace mctsnet::packed
