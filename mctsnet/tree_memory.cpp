#include "mctsnet/tree_memory.h"

namespace mctsnet {
namespace {

using torch::autograd::AutogradContext;
using torch::autograd::variable_list;
using BuffersPtr = c10::intrusive_ptr<TreeMemory::Buffers>;

void remember(AutogradContext* context, const BuffersPtr& buffers, const Tensor& rows) {
  context->saved_data["buffers"] = c10::IValue::make_capsule(buffers);
  context->save_for_backward({rows});
}

Tensor gradient_buffer(AutogradContext* context) {
  const auto buffers = c10::static_intrusive_pointer_cast<TreeMemory::Buffers>(
      context->saved_data["buffers"].toCapsule());
  if (!buffers->gradients.defined() || buffers->gradients.size(0) < buffers->values.size(0)) {
    buffers->gradients = torch::zeros_like(buffers->values);
  }
  return buffers->gradients;
}

struct WriteRows : torch::autograd::Function<WriteRows> {
  static Tensor forward(AutogradContext* context, const Tensor& token, const Tensor& values,
                        const Tensor& rows, const BuffersPtr& buffers) {
    remember(context, buffers, rows);
    buffers->values.index_copy_(0, rows, values);
    return torch::zeros_like(token);
  }

  static variable_list backward(AutogradContext* context, variable_list token_gradient) {
    const Tensor rows = context->get_saved_variables()[0];
    const Tensor gradients = gradient_buffer(context);
    const Tensor of_values = gradients.index_select(0, rows);
    gradients.index_fill_(0, rows, 0);  // Clean for a second pass over a retained graph.
    return {token_gradient[0], of_values, Tensor(), Tensor()};
  }
};

struct ReadRows : torch::autograd::Function<ReadRows> {
  static Tensor forward(AutogradContext* context, const Tensor& /*token*/, const Tensor& rows,
                        const BuffersPtr& buffers) {
    remember(context, buffers, rows);
    return buffers->values.index_select(0, rows);
  }

  static variable_list backward(AutogradContext* context, variable_list value_gradient) {
    gradient_buffer(context).index_add_(0, context->get_saved_variables()[0], value_gradient[0]);
    return {value_gradient[0].new_zeros({1}), Tensor(), Tensor()};
  }
};

}  // namespace

TreeMemory::TreeMemory(int width, const torch::TensorOptions& options, History history)
    : history_(history),
      buffers_(c10::make_intrusive<Buffers>()),
      token_(torch::zeros({1}, options)) {
  buffers_->values = torch::empty({0, width}, options);
}

void TreeMemory::write(std::span<const NodeId> nodes, const Tensor& values) {
  check(history_ == History::kKeep || !values.requires_grad(), "gradients have their history");
  std::vector<std::int64_t> rows;
  rows.reserve(nodes.size());
  for (const NodeId node : nodes) {
    if (node >= std::ssize(row_of_node_)) row_of_node_.resize(node + 1, kNone);
    if (history_ == History::kKeep || row_of_node_[node] == kNone) {
      row_of_node_[node] = used_rows_++;
    }
    rows.push_back(row_of_node_[node]);
  }
  reserve(used_rows_);
  token_ = WriteRows::apply(token_, values, index_tensor(rows, values.options()), buffers_);
}

Tensor TreeMemory::read_rows(std::span<const std::int64_t> rows) const {
  return ReadRows::apply(token_, index_tensor(rows, token_.options()), buffers_);
}

Tensor TreeMemory::read(std::span<const NodeId> nodes) const {
  std::vector<std::int64_t> rows;
  rows.reserve(nodes.size());
  for (const NodeId node : nodes) rows.push_back(row(node));
  return read_rows(rows);
}

void TreeMemory::reserve(std::int64_t rows) {
  const Tensor old = buffers_->values;
  if (rows <= old.size(0)) return;
  buffers_->values = old.new_empty({2 * rows, old.size(1)});  // Doubling keeps the copying linear.
  buffers_->values.narrow(0, 0, old.size(0)).copy_(old);
}

}  // namespace mctsnet
