#include "nets/eigen/gru_gates.h"

#include "nets/eigen/vectors.h"

namespace mctsnet::packed {
namespace {

/// Up to a register of a row. The last one overlaps its neighbour, so no number is left to scalar
/// code; only a row shorter than a register is copied.
struct Stretch {
  int first;
  int size;

  EIGEN_ALWAYS_INLINE Lanes read(const float* row) const {
    if (size == kLanes) return Lanes::Map(row + first);
    Lanes values = Lanes::Zero();
    std::copy_n(row, size, values.data());
    return values;
  }

  EIGEN_ALWAYS_INLINE void write(const Lanes& values, float* row) const {
    if (size == kLanes) {
      Lanes::Map(row + first) = values;
    } else {
      std::copy_n(values.data(), size, row);
    }
  }
};

struct Gates {
  Lanes reset;
  Lanes update;
  Lanes from_state;
  Lanes fresh;
};

template <class Visit>
EIGEN_ALWAYS_INLINE void for_each_stretch(const GateSums<const float*>& sums, int size,
                                          const Visit& visit) {
  for (int first = 0; first < size; first += kLanes) {
    const Stretch at{std::max(std::min(first, size - kLanes), 0), std::min(size, kLanes)};
    const auto sigmoid = [&](int gate) -> Lanes {
      const Lanes sum =
          at.read(sums.by_input + (gate * sums.step)) + at.read(sums.by_state + (gate * sums.step));
      return 0.5F + (0.5F * (0.5F * sum).tanh());
    };
    Gates gates{sigmoid(0), sigmoid(1), at.read(sums.by_state + (2 * sums.step)),
                at.read(sums.by_input + (2 * sums.step))};
    gates.fresh = (gates.fresh + (gates.reset * gates.from_state)).tanh();
    visit(at, gates);
  }
}

}  // namespace

void run_gates(const GateSums<const float*>& sums, const float* state, int size, float* next) {
  for_each_stretch(sums, size, [&](Stretch at, const Gates& gates) {
    at.write(gates.fresh + (gates.update * (at.read(state) - gates.fresh)), next);
  });
}

void run_gates_backward(const GateSums<const float*>& sums, const float* state, int size,
                        const float* of_next, const GateSums<float*>& of_sums, float* of_state) {
  for_each_stretch(sums, size, [&](Stretch at, const Gates& gates) {
    const auto& [reset, update, from_state, fresh] = gates;
    const Lanes flowing = at.read(of_next);
    const Lanes of_new = flowing * (1 - update) * (1 - fresh.square());
    const Lanes of_reset = of_new * from_state * reset * (1 - reset);
    const Lanes of_update = flowing * (at.read(state) - fresh) * update * (1 - update);
    for (float* const row : {of_sums.by_input, of_sums.by_state}) {
      at.write(of_reset, row);
      at.write(of_update, row + of_sums.step);
    }
    at.write(of_new, of_sums.by_input + (2 * of_sums.step));
    at.write(of_new * reset, of_sums.by_state + (2 * of_sums.step));
    at.write(flowing * update, of_state);
  });
}

}  // namespace mctsnet::packed
