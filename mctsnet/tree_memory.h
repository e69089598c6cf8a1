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

  /// Forgets all nodes, and keeps its room.
  void clear() {
    rows_of_node_.clear();
    used_rows_ = 0;
  }

  /// Gives the node a row for its next vector, and returns it. Its first row stays readable, and
  /// so does the one that it leaves; with History::kKeep, all do.
  std::int64_t renew(NodeId node);
  std::int64_t row(NodeId node) const { return rows_of_node_[node].now; }
  std::int64_t first_row(NodeId node) const { return rows_of_node_[node].first; }

  /// From [N, width]. The rows all differ.
  void write_rows(std::span<const std::int64_t> rows, const Tensor& values);
  /// Renews each of `nodes`, and writes there.
  void write(std::span<const NodeId> nodes, const Tensor& values);

  /// To [N, width].
  Tensor read_rows(std::span<const std::int64_t> rows) const;
  Tensor read(std::span<const NodeId> nodes) const;
  /// To [N], from places that are row * width + column.
  Tensor read_entries(std::span<const std::int64_t> places) const;

  struct Buffers : torch::CustomClassHolder {
    Tensor values;     // [capacity, width]
    Tensor gradients;  // [capacity, width], made by the backward pass
  };

 private:
  struct NodeRows {
    std::int64_t first = kNone;
    std::int64_t now = kNone;
    std::int64_t spare = kNone;
  };

  void reserve(std::int64_t rows);
  Tensor select(std::span<const std::int64_t> indices, bool by_entry) const;

  History history_;
  c10::intrusive_ptr<Buffers> buffers_;
  std::int64_t used_rows_ = 0;
  std::vector<NodeRows> rows_of_node_;
  /// An empty value that each write passes to the next and to the reads after it. Autograd
  /// therefore runs a write's backward pass only after those of all that could have read it.
  Tensor token_;
};

}  // namespace mctsnet
