name: reinforce  # The paper's estimator, with the options that lower its variance.
anytime: true  # Boolean. Minimise the mean of l_1 .. l_M, and not l_M alone.
anytime_weights: false  # Boolean. Weight the returns as that mean requires to be unbiased.
gamma: 0.6  # Schedule, 0 to 1. Discounts later simulations' gains; 1 is unbiased.
baseline: batch_mean  # none, batch_mean or leave_one_out.
leave_one_out_searches: 4  # Integer, 2 to 1024. Searches of each root for leave_one_out.
scale_returns: true  # Boolean. To a mean square of 1.
weight: 0.01  # Number, 0 to 1000. Of the REINFORCE term, against the entropy; at 0 neither trains π.
entropy: 1.0e-4  # Schedule, 0 to 1000. Bonus for the simulation policy's entropy.
detach_policy_inputs: true  # Boolean. Keep REINFORCE's noise out of the other networks.
