"""Models in the layout of Pgx's baselines, with weights and statistics from a seed."""

import numpy as np

# Planes, cells and actions.
SIZES = {"othello": (2, 64, 65), "hex": (4, 121, 122), "go": (17, 81, 82)}


def seeded_model(game, channels=5, blocks=2):
    planes, cells, actions = SIZES[game]
    random = np.random.RandomState(4)  # The one generator whose stream numpy never changes.
    params, state = {}, {}

    def uniform(low, high, *shape):
        return random.uniform(low, high, shape).astype(np.float32)

    def layer(name, *shape):
        bound = np.sqrt(3 / np.prod(shape[:-1]))
        params[f"az_net/{name}"] = {
            "w": uniform(-bound, bound, *shape),
            "b": uniform(-0.2, 0.2, shape[-1]),
        }

    def norm(name, size):
        shape = (1, 1, 1, size)
        params[f"az_net/{name}"] = {
            "scale": uniform(0.5, 1.5, *shape),
            "offset": uniform(0, 0.8, *shape),
        }
        for moment, low, high in ("mean", -0.3, 0.3), ("var", 0.5, 2):
            state[f"az_net/{name}/~/{moment}_ema"] = {
                "average": uniform(low, high, *shape),
                "hidden": uniform(low, high, *shape),
                "counter": np.array(7, np.int32),
            }

    layer("conv2_d", 3, 3, planes, channels)
    for block in range(blocks):
        for suffix in "", "_1":
            norm(f"block_{block}/batch_norm{suffix}", channels)
            layer(f"block_{block}/conv2_d{suffix}", 3, 3, channels, channels)
    norm("batch_norm", channels)
    layer("conv2_d_1", 1, 1, channels, 2)
    norm("batch_norm_1", 2)
    layer("linear", 2 * cells, actions)
    layer("conv2_d_2", 1, 1, channels, 1)
    norm("batch_norm_2", 1)
    layer("linear_1", cells, channels)
    layer("linear_2", channels, 1)
    args = {
        "num_actions": actions,
        "num_channels": channels,
        "num_layers": blocks,
        "resnet_v2": True,
    }
    return {"args": args, "params": params, "state": state}
