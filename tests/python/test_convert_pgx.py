"""A converted model answers as Pgx's does."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pgx_models import seeded_model

SCRIPT = Path(__file__).resolve().parents[2] / "scripts/convert_pgx.py"

# Moves, value and some of the policy, from pgx.make_baseline_model on seeded_model(game) and on
# the observation of Pgx's own environment: Pgx 2.5.0, Haiku 0.0.17, JAX 0.10.2.
HAIKU = {
    "othello": (
        "e6 d6 c5 f4 f3 f2 g2 h2 h1",
        0.2990992,
        {"e3": 0.1607505, "b5": 0.10665, "f6": 0.1130734, "e7": 0.3417364},
    ),
    "hex": (
        "d7 swap c2 k2 c6",
        -0.1135115,
        {"a1": 0.0128666, "j4": 0.004835, "f8": 0.0061477, "k11": 0.0012406},
    ),
    "go": (
        "F3 C8 D1 G3 J2 pass F9 E6 D8 F7 F6",
        -0.0610267,
        {"A9": 0.0017369, "B6": 0.0057711, "A3": 0.0066358, "pass": 0.0004957},
    ),
}


def convert(folder, data, *options):
    (folder / "pgx.ckpt").write_bytes(data)
    command = [sys.executable, SCRIPT, "pgx.ckpt", "model.safetensors", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def refusal(folder, data):
    result = convert(folder, data)
    assert result.returncode == 1
    assert not (folder / "model.safetensors").exists()
    [line] = result.stderr.splitlines()
    assert line.startswith("pgx.ckpt: ")
    return line


@pytest.mark.parametrize(
    ("game", "protocol", "ko"),
    [("othello", 3, None), ("hex", 4, None), ("go", 5, None), ("go", 4, "simple")],
)
def test_a_converted_model_gives_haikus_outputs(mctsnet, tmp_path, game, protocol, ko):
    model = seeded_model(game)
    linear = model["params"]["az_net/linear"]
    linear["w"] = np.asfortranarray(linear["w"])  # The same numbers, pickled by columns.
    result = convert(tmp_path, pickle.dumps(model, protocol), *(["--ko", ko] if ko else []))
    assert result.returncode == 0, result.stderr

    moves, value, policy = HAIKU[game]
    keys = [f"game={game}", f"moves={moves}", *([f"game.ko={ko}"] if ko else [])]
    checkpoint = f"agent.checkpoint={tmp_path / 'model.safetensors'}"
    answer = json.loads(mctsnet("analyze", "agent=policy", checkpoint, *keys, "--json"))
    [position] = answer["positions"]
    assert position["value"] == pytest.approx(value, abs=2e-6)
    assert {move: position["policy"][move] for move in policy} == pytest.approx(policy, abs=2e-6)


def test_a_pickle_cannot_call_a_function(tmp_path):
    class Call:
        def __reduce__(self):
            return print, ("called",)

    assert "refers to builtins.print" in refusal(tmp_path, pickle.dumps(Call()))


def test_other_files_are_refused(tmp_path):
    assert "not a pickle" in refusal(tmp_path, b"<!DOCTYPE html>")
    assert "cut short" in refusal(tmp_path, pickle.dumps(seeded_model("hex"))[:-99])
    assert "args, params and state" in refusal(tmp_path, pickle.dumps({"model": 1}))


@pytest.mark.parametrize(
    ("part", "change", "message"),
    [
        ("args", {"num_actions": 132}, "132 actions is not for"),
        ("args", {"resnet_v2": False}, "resnet_v2 off"),
        ("args", {"num_layers": 1}, "aznet lacks: az_net/block_1/"),
        ("args", {"num_layers": 3}, "block_2/batch_norm/scale is missing"),
        ("args", {"num_channels": 6}, "shape (3, 3, 2, 5), not (3, 3, 2, 6)"),
        ("params", {"az_net/linear_2": {"w": np.ones((5, 1))}}, "not an array of 32-bit floats"),
        ("params", {"az_net/linear_2": {"w": np.full((5, 1), np.nan, "f")}}, "not finite"),
    ],
)
def test_a_model_of_another_layout_is_refused(tmp_path, part, change, message):
    model = seeded_model("othello")
    model[part] |= change
    assert message in refusal(tmp_path, pickle.dumps(model))
