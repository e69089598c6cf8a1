name: prior  # The tower's prior.
