#!/usr/bin/env python3
"""Converts one of Pgx's baseline models (othello_v0, hex_v0, go_9x9_v0) into a checkpoint.

Needs numpy and safetensors, and neither JAX nor Haiku. See docs/networks.md.
"""

import argparse
import io
import json
import os
import pickle
import struct
import sys
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

Tensors = dict[str, NDArray[np.float32]]

MAX_BYTES = 1 << 30
# By the number of actions: the planes, the cells, and the game as a checkpoint names it. Planes,
# cells and actions are in the same order in Pgx as here.
GAMES = {
    65: (2, 64, "othello 8x8 v1"),
    122: (4, 121, "hex 11x11 v1"),
    82: (17, 81, "go 9x9 komi 7.5 {ko} v1"),
}
KO_RULES = {"superko": "superko", "simple": "simple ko"}


class InputError(Exception):
    """A fault of the file that is being converted."""


class PickledDtype:
    def __init__(self, code: str, *_: object) -> None:
        self.code = code

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.code = state[1] + self.code  # The byte order.


class PickledArray:
    """Takes the place of numpy's and JAX's arrays, whose own unpickling trusts its input."""

    state: tuple[Any, ...] = ()

    def __init__(self, *_: object) -> None:
        pass

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.state = state

    def to_numpy(self) -> NDArray[np.float32]:
        _, shape, dtype, by_columns, data = self.state
        if dtype.code != "<f4":
            raise ValueError("not of 32-bit floats")
        return np.frombuffer(data, np.float32).reshape(shape, order="F" if by_columns else "C")


def array_with_state(state: tuple[Any, ...]) -> PickledArray:
    array = PickledArray()
    array.state = state
    return array


class ArraysOnlyUnpickler(pickle.Unpickler):
    """Imports nothing, so a file cannot run code."""

    def find_class(self, module: str, name: str) -> Any:
        match module.partition(".")[0], name:
            case "numpy", "dtype":
                return PickledDtype
            case "numpy", "ndarray" | "_reconstruct":
                return PickledArray
            case "numpy", "_frombuffer":
                return lambda data, dtype, shape, order: array_with_state(
                    (1, shape, dtype, {"C": False, "F": True}[order], data)
                )
            case "jax", "_reconstruct_array" | "reconstruct_device_array":
                return lambda _function, _arguments, state, _abstract: array_with_state(state)
            case "haiku", "FlatMap" | "FlatMapping":
                return dict
        raise InputError(f"refers to {module}.{name}, which is no part of a Pgx baseline model")


def read_pickle(path: Path) -> dict[str, Any]:
    if path.stat().st_size > MAX_BYTES:
        raise InputError("larger than 1 GiB")
    with path.open("rb") as file:
        data = file.read(MAX_BYTES)
    try:
        content = ArraysOnlyUnpickler(io.BytesIO(data)).load()
    except InputError:
        raise
    except Exception as error:  # A damaged pickle can raise anything.
        raise InputError("not a pickle, or damaged or cut short") from error
    if not isinstance(content, dict) or not all(
        isinstance(content.get(key), dict) for key in ("args", "params", "state")
    ):
        raise InputError("not a Pgx baseline model, which has args, params and state")
    return content


class Layers:
    """Takes Haiku's layers out of a model, into PyTorch's names and layouts."""

    def __init__(self, model: dict[str, Any]) -> None:
        self.modules = model["params"] | model["state"]
        self.unread = set(model["params"])
        self.tensors: Tensors = {}

    def take(self, module: str, key: str, *shape: int) -> NDArray[np.float32]:
        module = f"az_net/{module}"
        self.unread.discard(module)
        try:
            array: NDArray[np.float32] = self.modules[module][key].to_numpy()
        except KeyError:
            raise InputError(f"{module}/{key} is missing") from None
        except (AttributeError, TypeError, ValueError, IndexError):
            raise InputError(f"{module}/{key} is not an array of 32-bit floats") from None
        if array.shape != shape:
            raise InputError(f"{module}/{key} has shape {array.shape}, not {shape}")
        if not np.isfinite(array).all():
            raise InputError(f"{module}/{key} holds a number that is not finite")
        return array

    def put(self, layer: str, **arrays: NDArray[np.float32]) -> None:
        for key, array in arrays.items():
            self.tensors[f"tower.{layer}.{key}"] = np.ascontiguousarray(array)

    def convolution(self, ours: str, theirs: str, side: int, inputs: int, outputs: int) -> None:
        weight = self.take(theirs, "w", side, side, inputs, outputs)
        self.put(ours, weight=weight.transpose(3, 2, 0, 1), bias=self.take(theirs, "b", outputs))

    def linear(self, ours: str, theirs: str, inputs: int, outputs: int) -> None:
        weight = self.take(theirs, "w", inputs, outputs)
        self.put(ours, weight=weight.T, bias=self.take(theirs, "b", outputs))

    def norm(self, ours: str, theirs: str, channels: int) -> None:
        def vector(module: str, key: str) -> NDArray[np.float32]:
            return self.take(module, key, 1, 1, 1, channels).ravel()

        self.put(
            ours,
            weight=vector(theirs, "scale"),
            bias=vector(theirs, "offset"),
            running_mean=vector(f"{theirs}/~/mean_ema", "average"),
            running_var=vector(f"{theirs}/~/var_ema", "average"),
        )


def integer(args: dict[str, Any], key: str, default: int | None, least: int, most: int) -> int:
    value = args.get(key, default)
    if not isinstance(value, int) or not least <= value <= most:
        raise InputError(f"its {key} is not an integer from {least} to {most}")
    return value


def convert(model: dict[str, Any], ko: str) -> tuple[Tensors, dict[str, str]]:
    """The tensors and the metadata of a checkpoint."""
    args = model["args"]
    actions = integer(args, "num_actions", None, 1, 1 << 16)
    if actions not in GAMES:
        raise InputError(f"a model with {actions} actions is not for Othello, Hex 11x11 or Go 9x9")
    if not args.get("resnet_v2", True):
        raise InputError("has resnet_v2 off, but aznet has only the blocks of version 2")
    channels = integer(args, "num_channels", 128, 1, 1024)
    blocks = integer(args, "num_layers", 6, 0, 80)
    planes, cells, game = GAMES[actions]

    layers = Layers(model)
    layers.convolution("trunk.stem", "conv2_d", 3, planes, channels)
    for block in range(blocks):
        for name, suffix in ("first", ""), ("second", "_1"):
            ours = f"trunk.blocks.{block}.{name}"
            layers.norm(f"{ours}_norm", f"block_{block}/batch_norm{suffix}", channels)
            layers.convolution(ours, f"block_{block}/conv2_d{suffix}", 3, channels, channels)
    layers.norm("trunk.norm", "batch_norm", channels)
    layers.convolution("policy_planes.mix", "conv2_d_1", 1, channels, 2)
    layers.norm("policy_planes.norm", "batch_norm_1", 2)
    layers.linear("policy", "linear", 2 * cells, actions)
    layers.convolution("value_planes.mix", "conv2_d_2", 1, channels, 1)
    layers.norm("value_planes.norm", "batch_norm_2", 1)
    layers.linear("value_hidden", "linear_1", cells, channels)
    layers.linear("value", "linear_2", channels, 1)
    if layers.unread:
        raise InputError(f"has a layer that aznet lacks: {min(map(str, layers.unread))}")

    network = {"name": "aznet", "channels": channels, "blocks": blocks}
    return layers.tensors, {
        "format": "mctsnet checkpoint",
        "format_version": "1",
        "game": game.format(ko=KO_RULES[ko]),
        "architecture": json.dumps({"network": network}),
        "training": "{}",
    }


def mix_bits(bits: int) -> int:
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9 % 2**64
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB % 2**64
    return bits ^ (bits >> 31)


def hash_bytes(data: bytes) -> int:
    result = mix_bits(len(data) + 1)
    for (word,) in struct.iter_unpack("<Q", data + bytes(-len(data) % 8)):
        result = (mix_bits(result ^ word) + 1) % 2**64
    return result


def checksum(tensors: Tensors, metadata: dict[str, str]) -> str:
    """As in core/safetensors.cpp."""
    pieces = [f"{key}={value}".encode() for key, value in sorted(metadata.items())]
    for name, array in sorted(tensors.items()):
        pieces += [f"{name} F32 {','.join(map(str, array.shape))}".encode(), array.tobytes()]
    result = 0
    for piece in pieces:
        result = mix_bits(result ^ hash_bytes(piece))
    return f"{result:016x}"


def holds(path: Path, tensors: Tensors) -> bool:
    """Whether the file is an earlier conversion of the same weights."""
    try:
        stored = load_file(path)
    except SafetensorError:
        return False
    return stored.keys() == tensors.keys() and all(
        np.array_equal(stored[name], tensor) for name, tensor in tensors.items()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="Pgx's file, such as othello_v0.ckpt")
    parser.add_argument("target", type=Path, help="the checkpoint to write, NAME.safetensors")
    parser.add_argument(
        "--ko", choices=KO_RULES, default="superko", help="for Go, the game.ko to play with"
    )
    options = parser.parse_args()
    if options.target.suffix != ".safetensors":
        parser.error("the target's name has to end in .safetensors")
    try:
        tensors, metadata = convert(read_pickle(options.source), options.ko)
        content = save(tensors, metadata | {"checksum": checksum(tensors, metadata)})
        if options.target.exists() and not holds(options.target, tensors):
            sys.exit(f"{options.target}: exists, and is another model; name another file")
        partial = options.target.with_suffix(f".{os.getpid()}.partial")
        partial.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(content)
        partial.replace(options.target)
    except InputError as error:
        sys.exit(f"{options.source}: {error}")
    except OSError as error:
        sys.exit(f"{error.filename or options.target}: {error.strerror}")
    print(f"Wrote {options.target}, a model for {metadata['game']}")


if __name__ == "__main__":
    main()
