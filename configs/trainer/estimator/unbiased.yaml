# The exact gradient of the expected loss, in expectation, when trainer.loss.move_value_weight is 0.
defaults:
  - reinforce
  - _self_

anytime_weights: true
gamma: 1.0
baseline: leave_one_out
scale_returns: false
weight: 1.0
entropy: 0.0
detach_policy_inputs: false
