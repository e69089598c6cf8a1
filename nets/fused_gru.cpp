#include "nets/fused_gru.h"

#include "nets/eigen/gru_gates.h"

namespace mctsnet {
namespace {

/// The sums are [N, 3H] and the state [N, H], all contiguous.
struct FusedGates : torch::autograd::Function<FusedGates> {
  static Tensor forward(torch::autograd::AutogradContext* context, const Tensor& by_input,
                        const Tensor& by_state, const Tensor& state) {
    context->save_for_backward({by_input, by_state, state});
    Tensor next = torch::empty_like(state);
    const auto [inputs, states, olds, news] = starts(by_input, by_state, state, next);
    const std::int64_t size = state.size(1);
    for (std::int64_t at = 0, end = state.numel(); at < end; at += size)
      packed::run_gates({inputs + (3 * at), states + (3 * at), size}, olds + at,
                        static_cast<int>(size), news + at);
    return next;
  }

  static torch::autograd::variable_list backward(torch::autograd::AutogradContext* context,
                                                 torch::autograd::variable_list of_next) {
    check(!torch::GradMode::is_enabled(), "a second derivative of the GRU is taken in doubles");
    const torch::autograd::variable_list saved = context->get_saved_variables();
    torch::autograd::variable_list found;
    for (const Tensor& input : saved) found.push_back(torch::empty_like(input));
    const Tensor flowing = of_next[0].contiguous();
    const auto [inputs, states, olds, of_news] = starts(saved[0], saved[1], saved[2], flowing);
    const auto [of_inputs, of_states, of_olds] = starts(found[0], found[1], found[2]);
    const std::int64_t size = flowing.size(1);
    for (std::int64_t at = 0, end = flowing.numel(); at < end; at += size) {
      packed::run_gates_backward({inputs + (3 * at), states + (3 * at), size}, olds + at,
                                 static_cast<int>(size), of_news + at,
                                 {of_inputs + (3 * at), of_states + (3 * at), size}, of_olds + at);
    }
    return found;
  }

  template <class... Tensors>
  static std::array<float*, sizeof...(Tensors)> starts(const Tensors&... tensors) {
    return {tensors.template data_ptr<float>()...};
  }
};

}  // namespace

Tensor run_gru(torch::nn::GRUCell& cell, const Tensor& input, const Tensor& state) {
  if (!state.is_cpu() || state.scalar_type() != torch::kFloat) return cell(input, state);
  return FusedGates::apply(torch::linear(input, cell->weight_ih, cell->bias_ih),
                           torch::linear(state, cell->weight_hh, cell->bias_hh),
                           state.contiguous());
}

}  // namespace mctsnet
