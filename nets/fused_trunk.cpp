#include "nets/fused_trunk.h"

#include <optional>
#include <string>

#include "core/random.h"

namespace mctsnet {
namespace {

using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

packed::TrunkShape trunk_shape(const Tensor& planes, at::TensorList parameters) {
  const auto size = [](const Tensor& tensor, int axis) {
    return static_cast<int>(tensor.size(axis));
  };
  return {.planes = size(planes, 1),
          .height = size(planes, 2),
          .width = size(planes, 3),
          .channels = size(parameters[0], 2),
          .blocks = static_cast<int>(parameters.size() / 4)};
}

template <class Pointer>
packed::TrunkParameters<Pointer> pointers_into(at::TensorList parameters) {
  packed::TrunkParameters<Pointer> pointers{.cell_bias = parameters[0].data_ptr<float>()};
  for (std::size_t index = 1; index < parameters.size(); index += 2) {
    check(parameters[index].is_contiguous(), "a kernel lies in PyTorch's plain order");
    pointers.weights.push_back(parameters[index].data_ptr<float>());
    pointers.biases.push_back(parameters[index + 1].data_ptr<float>());
  }
  return pointers;
}

/// This thread packs a trunk again only once its weights differ: a search calls it many times.
packed::Trunk& packed_trunk(const packed::TrunkShape& shape, at::TensorList parameters) {
  thread_local std::optional<packed::Trunk> trunk;
  thread_local std::vector<std::string> packed_from;
  const auto bytes = [](const Tensor& weight) {
    return std::string_view(static_cast<const char*>(weight.data_ptr()), weight.nbytes());
  };
  if (!trunk || trunk->shape() != shape ||
      !std::ranges::equal(parameters, packed_from, {}, bytes)) {
    trunk.emplace(shape, pointers_into<const float*>(parameters));
    packed_from.clear();
    for (const Tensor& weight : parameters) packed_from.emplace_back(bytes(weight));
  }
  return *trunk;
}

/// [N, height, width, padded channels]
Tensor empty_maps(const Tensor& planes, const packed::TrunkShape& shape) {
  return planes.new_empty(
      {planes.size(0), shape.height, shape.width, packed::padded(shape.channels)});
}

struct FusedTrunk : torch::autograd::Function<FusedTrunk> {
  static Tensor forward(AutogradContext* context, const Tensor& planes, at::TensorList parameters) {
    const packed::TrunkShape shape = trunk_shape(planes, parameters);
    variable_list saved = parameters.vec();
    saved.push_back(planes);
    std::vector<float*> layers;
    for (int layer = 0; layer < shape.layers(); ++layer) {
      saved.push_back(empty_maps(planes, shape));
      layers.push_back(saved.back().data_ptr<float>());
    }
    packed_trunk(shape, parameters)
        .forward_keeping(planes.data_ptr<float>(), static_cast<int>(planes.size(0)), layers);
    context->saved_data["parameters"] = std::ssize(parameters);
    context->save_for_backward(saved);
    return saved.back();
  }

  static variable_list backward(AutogradContext* context, variable_list of_maps) {
    check(!torch::GradMode::is_enabled(), "a second derivative of the resnet is taken in doubles");
    const variable_list saved = context->get_saved_variables();
    const at::TensorList parameters(saved.data(), context->saved_data["parameters"].toInt());
    const Tensor& planes = saved[parameters.size()];
    std::vector<const float*> layers;
    for (const Tensor& maps : at::TensorList(saved).slice(parameters.size() + 1)) {
      layers.push_back(maps.data_ptr<float>());
    }

    variable_list gradients{Tensor()};
    for (const Tensor& parameter : parameters) gradients.push_back(torch::empty_like(parameter));
    packed::Trunk& trunk = packed_trunk(trunk_shape(planes, parameters), parameters);
    trunk.prepare_backward(pointers_into<const float*>(parameters));
    trunk.backward({planes.data_ptr<float>(), static_cast<int>(planes.size(0)), layers},
                   of_maps[0].contiguous().data_ptr<float>(),
                   pointers_into<float*>(at::TensorList(gradients).slice(1)));
    return gradients;
  }
};

bool has_fusable_shapes(const std::vector<Tensor>& parameters, const packed::TrunkShape& shape) {
  using Sizes = std::vector<std::int64_t>;
  std::vector<Sizes> wanted{{shape.height, shape.width, shape.channels}};
  for (int layer = 0; layer < shape.layers(); ++layer) {
    wanted.push_back({shape.channels, layer == 0 ? shape.planes : shape.channels, 3, 3});
    wanted.push_back({shape.channels});
  }
  return std::ranges::equal(parameters, wanted, {},
                            [](const Tensor& tensor) { return tensor.sizes().vec(); });
}

/// Uniform in (-1, 1), and not from LibTorch's generator, whose state fixes a model's first
/// weights.
Tensor fixed_noise(at::IntArrayRef sizes, Rng& rng) {
  const Tensor noise = torch::empty(sizes, torch::kFloat);
  std::generate_n(noise.data_ptr<float>(), noise.numel(), [&] { return (2 * rng.uniform()) - 1; });
  return noise;
}

bool is_near(const Tensor& found, const Tensor& wanted, double tolerance) {
  return found.defined() && wanted.defined() && found.sizes() == wanted.sizes() &&
         (found - wanted).norm().item<double>() <= tolerance * wanted.norm().item<double>();
}

}  // namespace

bool fused_trunk_matches(const std::function<Tensor(const Tensor&)>& plain,
                         const std::vector<Tensor>& parameters, const packed::TrunkShape& shape) {
  if (!has_fusable_shapes(parameters, shape)) return false;
  const torch::AutoGradMode with_gradients(true);
  Rng rng(0);
  for (const Tensor& parameter : parameters)
    parameter.detach().copy_(0.2 * fixed_noise(parameter.sizes(), rng));
  // Large inputs show a clamp or a saturation.
  for (const double scale : {1, 50}) {
    const Tensor planes = scale * fixed_noise({2, shape.planes, shape.height, shape.width}, rng);
    const Tensor wanted = plain(planes);
    const Tensor found = run_fused_trunk(planes, parameters);
    if (!is_near(found, wanted, 1e-5)) return false;
    const Tensor mix = fixed_noise(wanted.sizes(), rng);
    const auto gradients = [&](const Tensor& maps) {
      return torch::autograd::grad({(mix * maps).sum()}, parameters, {}, false, false, true);
    };
    // Looser, since rounding may switch a ReLU.
    const auto agree = [](const Tensor& own, const Tensor& other) {
      return is_near(own, other, 1e-2);
    };
    if (!std::ranges::equal(gradients(found), gradients(wanted), agree)) return false;
  }
  return true;
}

bool can_fuse_trunk(const Tensor& planes) {
  return planes.is_cpu() && planes.scalar_type() == torch::kFloat && !planes.requires_grad();
}

Tensor run_fused_trunk(const Tensor& planes, const std::vector<Tensor>& parameters) {
  const Tensor input = planes.contiguous();
  const packed::TrunkShape shape = trunk_shape(input, parameters);
  Tensor maps;
  if (torch::GradMode::is_enabled() && std::ranges::any_of(parameters, &Tensor::requires_grad)) {
    maps = FusedTrunk::apply(input, at::TensorList(parameters));
  } else {
    maps = empty_maps(input, shape);
    packed_trunk(shape, parameters)
        .forward(input.data_ptr<float>(), static_cast<int>(input.size(0)), maps.data_ptr<float>());
  }
  // Even a narrowing that cuts nothing would cost a copy of the gradient.
  if (maps.size(3) > shape.channels) maps = maps.narrow(3, 0, shape.channels);
  return maps.permute({0, 3, 1, 2});
}

}  // namespace mctsnet
