// The two products from which every packed layer is made, on Eigen's fixed-size arrays.
//
// Each output is summed in one fixed order, so its bits never depend on the other rows of a call.
#pragma once

#include <cstddef>
#include <new>
#include <span>
#include <vector>

namespace mctsnet::packed {

template <class T>
struct CacheLineAllocator {
  using value_type = T;
  static constexpr std::align_val_t kLine{64};

  T* allocate(std::size_t count) { return static_cast<T*>(operator new(count * sizeof(T), kLine)); }
  void deallocate(T* memory, std::size_t /*count*/) { operator delete(memory, kLine); }
  bool operator==(const CacheLineAllocator&) const = default;
};

using Floats = std::vector<float, CacheLineAllocator<float>>;

/// The room that a row of `columns` outputs takes: a whole number of panels. The rest is zeros.
int padded(int columns);

/// [rows, columns], stored in panels of a few vector registers' width, as the products read it.
class Matrix {
 public:
  Matrix() = default;
  /// All zeros.
  Matrix(int rows, int columns);

  int rows() const { return rows_; }
  /// The columns, padded.
  int stride() const { return stride_; }
  const float* data() const { return entries_.data(); }
  float* data() { return entries_.data(); }

  /// Where an entry lies in `data`. Those of one panel's row are side by side.
  std::size_t index(int row, int column) const;
  /// Copies `count` entries, `step` apart in `source`, to `row`.
  void set_row(int row, const float* source, int step, int count);
  /// The reverse.
  void get_row(int row, float* target, int step, int count) const;

 private:
  int rows_ = 0;
  int stride_ = 0;
  Floats entries_;
};

/// Vectors of `depth` numbers each, `stride` apart.
struct Rows {
  const float* data = nullptr;
  int stride = 0;
  int depth = 0;
  /// How many of them belong to each row of the output.
  int per_output = 1;
};

/// One term of a product: the input row at this offset from the output's, times the matrix from
/// `first_row` on. A dense layer has one or, if it reads maps, one for each cell.
struct Tap {
  int offset = 0;
  int first_row = 0;
};

/// What is done to a sum before it is stored, in this order.
struct Finish {
  /// One padded row.
  const float* bias = nullptr;
  /// Laid out like the output, which it may be.
  const float* addend = nullptr;
  bool relu = false;
  /// Laid out like the output, which is zeroed where this is not positive: a ReLU's backward pass.
  const float* gate = nullptr;
};

/// output[r] = finish(Σ over taps of input[r + offset] · matrix) for each r of `rows`. The output's
/// stride is the matrix's.
void multiply(const Rows& input, std::span<const int> rows, std::span<const Tap> taps,
              const Matrix& matrix, const Finish& finish, float* output);

/// Adds Σ over `rows` of input[r]ᵀ · gradient[r] to the matrix, from `first_row` on.
void add_outer_products(const Rows& input, std::span<const int> rows, int first_row,
                        const float* gradient, Matrix& matrix);

}  // namespace mctsnet::packed
