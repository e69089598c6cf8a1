// Layers for inference, on copies of trained weights. None allocates once it has run at a size.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "nets/eigen/matrix.h"

namespace mctsnet::packed {

struct Array {
  const float* data = nullptr;
  std::vector<std::int64_t> shape;
};

/// Parameters by the names that PyTorch gives them. They need only outlive a layer's constructor.
using Weights = std::map<std::string, Array>;

/// Rows of equal width, each padded.
class Buffer {
 public:
  /// Keeps what the rows held if the width stays, and its room in any case.
  void resize(int rows, int width);

  int rows() const { return rows_; }
  int width() const { return width_; }
  float* operator[](int row) { return values_.data() + (std::ptrdiff_t{row} * stride_); }
  const float* operator[](int row) const {
    return values_.data() + (std::ptrdiff_t{row} * stride_);
  }
  std::span<const float> row(int row) const { return {(*this)[row], std::size_t(width_)}; }
  /// `count` columns from `first` on.
  Rows columns(int first, int count) const { return {values_.data() + first, stride_, count}; }

  void apply_tanh();
  /// Mean 0 and variance 1 in each row.
  void normalise();
  /// For each column, log(1 + Σ exp(sharpness * x)) / sharpness over the rows.
  void soft_maximum(float sharpness, float* maxima) const;

 private:
  int rows_ = 0;
  int width_ = 0;
  int stride_ = 0;
  Floats values_;
};

enum class Activation { kNone, kRelu };

class Dense {
 public:
  /// `name` has `.weight` and `.bias`. If the inputs are maps, `channels` says how many belong to
  /// each cell, so that their padding is passed over.
  Dense(const Weights& weights, const std::string& name, int channels = 0);
  Dense(const Array& weight, const Array& bias, int channels = 0);

  int inputs() const { return inputs_; }
  int outputs() const { return outputs_; }

  /// `bias`, one padded row, stands in for the layer's own.
  void forward(const Rows& input, int count, Activation activation, float* output,
               const float* bias = nullptr) const;
  /// Reads `input` from `first_column` on.
  void forward(const Buffer& input, Activation activation, Buffer& output,
               int first_column = 0) const;

  const Floats& bias() const { return bias_; }

 private:
  int inputs_;
  int outputs_;
  Matrix matrix_;
  Floats bias_;
  std::vector<Tap> taps_;
};

/// Linear, ReLU, linear.
class Mlp {
 public:
  Mlp(const Weights& weights, const std::string& name)
      : hidden_(weights, name + ".hidden"), output_(weights, name + ".output") {}

  void forward(const Buffer& input, Buffer& output) const;

 private:
  Dense hidden_;
  Dense output_;
};

/// PyTorch's GRUCell: two products, and one pass over all the gates.
class GruCell {
 public:
  GruCell(const Weights& weights, const std::string& name);

  /// The input lies in `input` from `first_column` on, and the state at the start of `state`.
  void forward(const Buffer& input, int first_column, const Buffer& state, Buffer& output) const;

 private:
  Dense from_input_;
  Dense from_state_;
};

}  // namespace mctsnet::packed
