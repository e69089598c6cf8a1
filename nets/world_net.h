// A learned world model: from a scene and a move to the next scene and the rewards.
//
// It is any tower, shown the scene's planes and a plane for each action. The tower's maps give each
// cell of the next board, its policy head all that depends on the whole board, and its value head
// the rewards.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "games/world_model.h"
#include "nets/checkpoint.h"
#include "nets/tower.h"

namespace mctsnet {

class WorldNet final : public torch::nn::Module, public WorldModel {
 public:
  struct Logits {
    Tensor planes;     // [N, planes * height * width]
    Tensor legal;      // [N, A]
    Tensor done;       // [N]
    Tensor next_seat;  // [N, P], counted from the mover
    Tensor rewards;    // [N, P], the mover first; not logits but the rewards themselves
  };

  /// With fresh weights. Predicted rewards are rounded to multiples of `reward_step`, so that a
  /// right one is exactly right, and equal moves tie.
  WorldNet(const GameSpec& spec, const Config& network, double reward_step, std::uint64_t seed);

  /// Throws InputError on any fault of the file.
  static std::shared_ptr<WorldNet> load(const std::filesystem::path& path, const GameSpec& spec);

  /// Its tensors are the parameters themselves.
  Checkpoint to_checkpoint() const;

  Logits forward(std::span<const Scene> scenes, std::span<const Action> actions) const;
  /// To [N].
  Tensor loss(const Logits& logits, std::span<const Scene> scenes,
              std::span<const Transition> truths) const;
  std::vector<Transition> decode(const Logits& logits, std::span<const Scene> scenes) const;

  std::vector<Transition> predict(std::span<const Scene> scenes,
                                  std::span<const Action> actions) const override;

 private:
  GameSpec spec_;
  double reward_step_;
  std::string architecture_;
  std::shared_ptr<Tower> tower_;
  std::shared_ptr<torch::nn::Conv2dImpl> cells_;
};

}  // namespace mctsnet
