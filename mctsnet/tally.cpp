#include "mctsnet/tally.h"

#include "mctsnet/facts.h"

namespace mctsnet::detail {
namespace {

/// [E, P] from the child's viewpoint, to what the move is worth from the parent's.
Tensor worth_above(const Shapes& shapes, const Tensor& values, const Tensor& transition) {
  const int players = shapes.players;
  const Tensor seats_on = transition.narrow(1, shapes.transition_seats_offset(), players);
  Tensor turned = seats_on.narrow(1, 0, 1) * values;
  for (int seats = 1; seats < players; ++seats) {
    turned = turned.addcmul(seats_on.narrow(1, seats, 1), values.roll(seats, 1));
  }
  const Tensor goes_on = 1 - transition.narrow(1, shapes.transition_end_offset(), 1);
  return (transition.narrow(1, 0, players) / shapes.max_return)
      .addcmul(goes_on, turned, shapes.discount);
}

}  // namespace

Tensor learned_part(const Shapes& shapes, const Tensor& rows) {
  return rows.narrow(1, 0, shapes.learned_size());
}

Tensor mean_values(const Shapes& shapes, const Tensor& rows) {
  if (!shapes.memory.has_tally) return {};
  return rows.narrow(1, TallyRule(shapes).mean_offset(), shapes.players);
}

Tensor with_tally(const Shapes& shapes, const Tensor& updated, const Tensor& parent,
                  const Tensor& child, const Edges& edges) {
  // The rule on the host is quicker than so many small operations.
  if (!torch::GradMode::is_enabled() && updated.is_cpu() &&
      updated.scalar_type() == torch::kFloat) {
    const Tensor rows = torch::cat({parent, child, edges.transition, edges.statistics}, 1);
    Tensor result = updated.clone(torch::MemoryFormat::Contiguous);
    const std::int64_t size = shapes.memory.size();
    const float* row = rows.data_ptr<float>();
    float* const first = result.data_ptr<float>();
    for (float* own = first; own < first + result.numel(); own += size, row += rows.size(1))
      TallyRule(shapes).back_up(row, row + size, own);
    return result;
  }
  const Tensor latest =
      worth_above(shapes, child.slice(1, TallyRule(shapes).latest_offset()), edges.transition);
  const Tensor share = edges.statistics.narrow(1, kTwoOverParentVisits, 1) / 2;
  const Tensor means = mean_values(shapes, parent).lerp(latest, share);
  return torch::cat({learned_part(shapes, updated), means, latest}, 1);
}

void name_tally(const Shapes& shapes, Neighbourhood& nodes) {
  if (!shapes.memory.has_tally) return;
  nodes.mean_value = mean_values(shapes, nodes.memory);
  nodes.child_advantage =
      worth_above(shapes, mean_values(shapes, nodes.child_memory), nodes.edges.transition)
          .narrow(1, 0, 1) -
      nodes.mean_value.narrow(1, 0, 1).index_select(0, nodes.child_parent);
}

}  // namespace mctsnet::detail
