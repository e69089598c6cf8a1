#include "mctsnet/tree_memory.h"

#include <utility>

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

Tensor selected(const Tensor& values, const Tensor& indices, bool by_entry) {
  return (by_entry ? values.view(-1) : values).index_select(0, indices);
}

struct ReadRows : torch::autograd::Function<ReadRows> {
  static Tensor forward(AutogradContext* context, const Tensor& /*token*/, const Tensor& indices,
                        bool by_entry, const BuffersPtr& buffers) {
    remember(context, buffers, indices);
    return selected(buffers->values, indices, by_entry);
  }

  static variable_list backward(AutogradContext* context, variable_list value_gradient) {
    const Tensor& of_values = value_gradient[0];
    const Tensor gradients = gradient_buffer(context);
    add_rows(of_values.dim() == 1 ? gradients.view(-1) : gradients,
             context->get_saved_variables()[0], of_values);
    return {of_values.new_zeros({1}), Tensor(), Tensor(), Tensor()};
  }
};

}  // namespace

TreeMemory::TreeMemory(int width, const torch::TensorOptions& options, History history)
    : history_(history),
      buffers_(c10::make_intrusive<Buffers>()),
      token_(torch::zeros({1}, options)) {
  buffers_->values = torch::empty({0, width}, options);
}

std::int64_t TreeMemory::renew(NodeId node) {
  if (node >= std::ssize(rows_of_node_)) rows_of_node_.resize(node + 1);
  auto& [first, now, spare] = rows_of_node_[node];
  const std::int64_t left = std::exchange(now, spare == kNone ? used_rows_++ : spare);
  if (first == kNone) first = now;
  if (history_ == History::kDrop && left != first) spare = left;
  return now;
}

void TreeMemory::write_rows(std::span<const std::int64_t> rows, const Tensor& values) {
  reserve(used_rows_);
  const Tensor indices = index_tensor(rows, values.options());
  if (!values.requires_grad()) {
    buffers_->values.index_copy_(0, indices, values);
    return;
  }
  check(history_ == History::kKeep, "gradients have their history");
  token_ = WriteRows::apply(token_, values, indices, buffers_);
}

void TreeMemory::write(std::span<const NodeId> nodes, const Tensor& values) {
  std::vector<std::int64_t> rows;
  rows.reserve(nodes.size());
  for (const NodeId node : nodes) rows.push_back(renew(node));
  write_rows(rows, values);
}

Tensor TreeMemory::select(std::span<const std::int64_t> indices, bool by_entry) const {
  const Tensor on_device = index_tensor(indices, token_.options());
  return token_.requires_grad() ? ReadRows::apply(token_, on_device, by_entry, buffers_)
                                : selected(buffers_->values, on_device, by_entry);
}

Tensor TreeMemory::read_rows(std::span<const std::int64_t> rows) const {
  return select(rows, false);
}

Tensor TreeMemory::read_entries(std::span<const std::int64_t> places) const {
  return select(places, true);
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
