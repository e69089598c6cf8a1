"""Other people's programs open what ours writes."""

import json
import subprocess

import numpy as np
import pytest
from safetensors import safe_open
from safetensors.numpy import load_file, save_file
from tensorboard.backend.event_processing import plugin_event_accumulator
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator


@pytest.fixture(scope="module")
def run(mctsnet, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    mctsnet("train", "+experiment=smoke", "trainer.pause_at=13", f"hydra.run.dir={folder}")
    mctsnet("train", f"resume={folder}")
    return folder


def test_safetensors_opens_a_model_with_pytorch_names(run):
    weights = load_file(run / "model.safetensors")
    assert weights["tower.trunk.blocks.0.first.weight"].shape == (8, 8, 3, 3)
    assert weights["backup.cell.weight_hh"].shape == (3 * 32, 32)  # Learned 25, value 3, tally 4.
    assert all(np.isfinite(weight).all() for weight in weights.values())
    with safe_open(run / "model.safetensors", "numpy") as file:
        assert file.metadata()["game"] == "connect4 7x6 v1"
        assert json.loads(file.metadata()["architecture"])["search"]["backup"]["name"] == "tree_gru"


def test_a_model_that_safetensors_wrote_again_still_opens(mctsnet, run, tmp_path):
    with safe_open(run / "model.safetensors", "numpy") as file:
        save_file(load_file(run / "model.safetensors"), tmp_path / "copy", file.metadata())
    copy = tmp_path / "copy"
    assert mctsnet("analyze", f"agent.checkpoint={copy}").replace(str(copy), str(run)) == mctsnet(
        "analyze", f"agent.checkpoint={run}"
    )


def test_safetensors_opens_a_data_set(mctsnet, tmp_path):
    made = json.loads(mctsnet("data", "+experiment=smoke", f"data.cache={tmp_path}", "--json"))
    arrays = load_file(made["file"])
    assert arrays["policy"].shape == (400, 7)
    assert np.allclose(arrays["policy"].sum(axis=1), 1)
    assert arrays["move_ends"][-1] == len(arrays["moves"])


def test_safetensors_opens_the_trees_that_json_describes(mctsnet, tmp_path):
    (tmp_path / "positions").write_text("44\n4453337722554411\n")
    for name in "trees.json", "trees.safetensors":
        mctsnet("analyze", f"positions={tmp_path / 'positions'}", f"export={tmp_path / name}")
    first, second = json.loads((tmp_path / "trees.json").read_text())["trees"]
    arrays = load_file(tmp_path / "trees.safetensors")
    own = arrays["node.position"] == 1
    assert np.allclose(arrays["node.memory"][own], [node["memory"] for node in second["nodes"]])
    assert list(arrays["node.exact"][own]) == [node["exact"] for node in second["nodes"]]
    assert np.isnan(arrays["node.exact"][~own]).all()
    parents = arrays["node.parent"][own][1:] - len(first["nodes"])
    assert list(parents) == [node["parent"] for node in second["nodes"][1:]]
    assert arrays["step.policy"].shape == (2 * 26, 7)
    assert np.array_equal(
        arrays["update.memory"][arrays["update.node"] == 0][-1], arrays["node.memory"][0]
    )


def test_tensorboard_reads_each_step_once(run):
    lines = [json.loads(line) for line in (run / "metrics.jsonl").read_text().splitlines()]
    events = EventAccumulator(str(run)).Reload()
    assert [event.step for event in events.Scalars("loss")] == list(range(1, 21))
    assert [event.value for event in events.Scalars("loss")] == pytest.approx(
        [line["loss"] for line in lines]
    )
    assert events.Scalars("gradient_norm/backup")[0].step == 11
    assert events.Scalars("validation/accuracy_by_simulations/25")[-1].step == 20


def test_a_running_tensorboard_follows_a_resumed_run_and_forgets_what_was_lost(mctsnet, tmp_path):
    train = ("train", "+experiment=smoke", "trainer.steps=40", "trainer.pause_at=10")
    mctsnet(*train, f"hydra.run.dir={tmp_path}")
    checkpoint = (tmp_path / "checkpoint.safetensors").read_bytes()
    running = plugin_event_accumulator.EventAccumulator(str(tmp_path), {"tensors": 0})

    def steps():
        return [event.step for event in running.Reload().Tensors("loss")]

    assert steps() == list(range(1, 11))
    mctsnet("train", f"resume={tmp_path}", "trainer.pause_at=15")
    assert steps() == list(range(1, 16))
    (tmp_path / "checkpoint.safetensors").write_bytes(checkpoint)  # As after a kill.
    mctsnet("train", f"resume={tmp_path}", "trainer.pause_at=null")
    assert steps() == list(range(1, 41))


def test_bash_completes_an_option(program):
    script = """
        source <("$0" --completion)
        COMP_LINE="mctsnet train agent/backup=m" COMP_POINT=99
        _mctsnet "$0" m
        echo "${COMPREPLY[@]}"
    """
    assert subprocess.check_output(["bash", "-c", script, program], text=True) == "mlp\n"
