#include "nets/world_net.h"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "nets/device.h"

namespace mctsnet {
namespace {

/// The game whose tower a world model is: its "moves" are the outputs of the policy head.
GameSpec prediction_task(const GameSpec& spec) {
  GameSpec task = spec;
  task.planes = spec.planes + spec.actions;
  task.hints = {};
  task.actions = spec.encoded_size() + spec.actions + 1 + spec.players;
  task.win_draw_loss = false;
  return task;
}

Tensor binary_loss(const Tensor& logits, const Tensor& truths) {
  return torch::softplus(logits) - (truths * logits);
}

}  // namespace

WorldNet::WorldNet(const GameSpec& spec, const Config& network, double reward_step,
                   std::uint64_t seed)
    : spec_(spec), reward_step_(reward_step) {
  use_one_torch_thread();
  torch::manual_seed(derive_seed(seed, "weights"));
  tower_ = register_module("tower", Towers::make(network, prediction_task(spec)));
  if (!tower_->heads().policy || !tower_->heads().value) {
    network["heads"].fail("a world model needs both heads");
  }
  cells_ = register_module("cells", torch::nn::Conv2d(tower_->channels(), spec.planes, 1));
  to(torch::Device(hardware().device));
  architecture_ =
      Json{{"network", network.to_json()}, {"world_model", {{"reward_step", reward_step}}}}.dump();
}

std::shared_ptr<WorldNet> WorldNet::load(const std::filesystem::path& path, const GameSpec& spec) {
  const Checkpoint checkpoint = load_checkpoint(path, spec);
  const Config config =
      Config::from_json(parse_json(checkpoint.architecture, path.string()), path.string());
  if (!config.has("world_model")) {
    throw InputError("{}: holds no world model; train one with trainer=world_model", path.string());
  }
  const auto net = std::make_shared<WorldNet>(
      spec, config["network"], config["world_model"]["reward_step"].number(1e-6, 1e6), 0);
  config.reject_unread();
  copy_tensors(checkpoint.tensors, "", net->to_checkpoint().tensors, path.string());
  return net;
}

Checkpoint WorldNet::to_checkpoint() const {
  Checkpoint checkpoint{.game = spec_.identity(), .architecture = architecture_};
  for (const auto& entry : named_parameters()) checkpoint.tensors[entry.key()] = entry.value();
  return checkpoint;
}

WorldNet::Logits WorldNet::forward(std::span<const Scene> scenes,
                                   std::span<const Action> actions) const {
  use_one_torch_thread();
  const int cells = spec_.height * spec_.width;
  std::vector<float> inputs;
  for (std::size_t row = 0; row < scenes.size(); ++row) {
    inputs.insert(inputs.end(), scenes[row].planes.begin(), scenes[row].planes.end());
    for (Action action = 0; action < spec_.actions; ++action) {
      inputs.insert(inputs.end(), cells, action == actions[row] ? 1 : 0);
    }
  }
  const Tower::Activations output = tower_->activate(float_tensor(
      inputs, {std::ssize(scenes), spec_.planes + spec_.actions, spec_.height, spec_.width},
      tower_->options()));
  const std::vector<Tensor> whole = output.policy_logits.split_with_sizes(
      {spec_.encoded_size(), spec_.actions, 1, spec_.players}, 1);
  return {.planes = cells_->forward(output.maps).flatten(1) + whole[0],
          .legal = whole[1],
          .done = whole[2].squeeze(1),
          .next_seat = whole[3],
          .rewards = output.value_logits};
}

Tensor WorldNet::loss(const Logits& logits, std::span<const Scene> scenes,
                      std::span<const Transition> truths) const {
  const int players = spec_.players;
  std::vector<float> planes;
  std::vector<float> legal;
  std::vector<float> done;
  std::vector<std::int64_t> next_seat;
  std::vector<float> rewards;
  for (std::size_t row = 0; row < truths.size(); ++row) {
    const Scene& next = truths[row].next;
    planes.insert(planes.end(), next.planes.begin(), next.planes.end());
    legal.insert(legal.end(), next.legal.begin(), next.legal.end());
    done.push_back(next.is_over() ? 1 : 0);
    next_seat.push_back((next.mover - scenes[row].mover + players) % players);
    append_from_viewpoint(truths[row].rewards, scenes[row].mover, players, rewards);
  }
  const auto like = [](const std::vector<float>& values, const Tensor& shape) {
    return float_tensor(values, shape.sizes(), shape.options());
  };
  const Tensor is_done = like(done, logits.done);
  const Tensor seats = index_tensor(next_seat, logits.done.options()).unsqueeze(1);
  const Tensor of_next_turn = binary_loss(logits.legal, like(legal, logits.legal)).sum(1) -
                              logits.next_seat.log_softmax(1).gather(1, seats).squeeze(1);
  return binary_loss(logits.planes, like(planes, logits.planes)).sum(1) +
         binary_loss(logits.done, is_done) + ((1 - is_done) * of_next_turn) +
         (logits.rewards - like(rewards, logits.rewards)).square().sum(1);
}

std::vector<Transition> WorldNet::decode(const Logits& logits,
                                         std::span<const Scene> scenes) const {
  // In one piece, since each copy from a device is a wait.
  const Tensor goes_on = (logits.done <= 0).unsqueeze(1);
  const Tensor all =
      torch::cat({logits.planes > 0, (logits.legal > 0) & goes_on, logits.next_seat.argmax(1, true),
                  (logits.rewards / reward_step_).nan_to_num().round()},
                 1);
  const std::vector<float> numbers = to_vector<float>(all);

  const int players = spec_.players;
  std::vector<Transition> transitions(scenes.size());
  for (std::size_t row = 0; row < scenes.size(); ++row) {
    const float* const planes = &numbers[row * all.size(1)];
    const float* const legal = planes + spec_.encoded_size();
    const float* const next_seat = legal + spec_.actions;
    const float* const steps = next_seat + 1;
    auto& [next, rewards] = transitions[row];
    const int mover = scenes[row].mover;
    next = {.planes = std::vector<std::uint8_t>(planes, legal),
            .legal = std::vector<std::uint8_t>(legal, next_seat)};
    if (!next.is_over()) next.mover = (mover + static_cast<int>(*next_seat)) % players;
    for (int offset = 0; offset < players; ++offset) {
      rewards[(mover + offset) % players] =
          std::clamp<double>(steps[offset] * reward_step_, -spec_.max_return, spec_.max_return);
    }
    // The searches rely on what the game's spec promises.
    if (spec_.win_draw_loss) {
      rewards = zero_sum(mover, next.is_over() ? std::round(rewards[mover]) : 0);
    }
  }
  return transitions;
}

std::vector<Transition> WorldNet::predict(std::span<const Scene> scenes,
                                          std::span<const Action> actions) const {
  // On the CPU always this many rows, so that rounding, and with it a close call, ignores the batch
  // mates. A device gets them all at once.
  const std::size_t together = tower_->options().device().is_cpu() ? 8 : scenes.size();
  const torch::NoGradGuard no_gradients;
  std::vector<Transition> transitions;
  for (std::size_t begin = 0; begin < scenes.size(); begin += together) {
    const std::size_t count = std::min(together, scenes.size() - begin);
    std::vector<Scene> rows(scenes.begin() + begin, scenes.begin() + begin + count);
    std::vector<Action> moves(actions.begin() + begin, actions.begin() + begin + count);
    rows.resize(together, scenes[begin]);
    moves.resize(together);
    const std::vector<Transition> decoded = decode(forward(rows, moves), rows);
    transitions.insert(transitions.end(), decoded.begin(), decoded.begin() + count);
  }
  return transitions;
}

}  // namespace mctsnet
