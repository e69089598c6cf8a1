// A vector for each node of a forest, with gradients through every read and write.
//
// Writing into one big autograd tensor would cost a gradient of its full size for each write, so
// that time grew as M². Here the values live in a plain buffer outside autograd, a write appends
// rows to it, and the gradients of the reads collect in a second buffer, from which each write
// takes its own. Both cost only the rows they touch.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "games/forest.h"
#include "nets/tensors.h"

namespace mctsnet {

/// Whether a node's earlier vectors stay readable. Gradients need them to.
enum class History { kKeep, kDrop };

class TreeMemory {
 public:
  TreeMemory(int width, const torch::TensorOptions& options, History history);

  /// Gives each of `nodes`, which all differ, its row of `values` [N, width].
  void write(std::span<const NodeId> nodes, const Tensor& values);

  /// Where the node's vector is now. With History::kKeep that row never changes.
  std::int64_t row(NodeId node) const { return row_of_node_[node]; }

  /// To [N, width].
  Tensor read_rows(std::span<const std::int64_t> rows) const;
  Tensor read(std::span<const NodeId> nodes) const;

  struct Buffers : torch::CustomClassHolder {
    Tensor values;     // [capacity, width]
    Tensor gradients;  // [capacity, width], made by the backward pass
  };

 private:
  void reserve(std::int64_t rows);

  History history_;
  c10::intrusive_ptr<Buffers> buffers_;
  std::int64_t used_rows_ = 0;
  std::vector<std::int64_t> row_of_node_;
  /// An empty value that each write passes to the next and to the reads after it. Autograd
  /// therefore runs a write's backward pass only after those of all that could have read it.
  Tensor token_;
};

}  // namespace mctsnet
