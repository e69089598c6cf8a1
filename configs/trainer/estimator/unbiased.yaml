# In expectation, the exact gradient of the expected loss.
defaults:
  - reinforce
  - _self_

anytime_weights: true  # Boolean. The mean over time needs them.
gamma: 1.0  # Schedule, 0 to 1. No discount.
baseline: leave_one_out  # none, batch_mean or leave_one_out, the one that adds no bias.
scale_returns: false  # Boolean.
weight: 1.0  # Number, 0 to 1000.
entropy: 0.0  # Schedule, 0 to 1000.
detach_policy_inputs: false  # Boolean.
