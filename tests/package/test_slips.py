"""Easy slips, which must neither pass in silence nor crash."""

import copy
import math

import numpy as np
import pytest
import torch
from conftest import SMALL
from own_classes import Blend, Sticks

import mctsnet


def small_model(game, agent=(), **keys):
    data = {"name": "random_play", "train": 200}
    return mctsnet.model(game, {"simulations": 3, **dict(agent)}, network=SMALL, data=data, **keys)


def test_an_estimators_weights_are_loaded_with_the_model(tmp_path):
    game, trainer = mctsnet.game("tictactoe"), {"estimator": "learned_baseline"}
    model = small_model(game, trainer=trainer)
    for weight in model.parameters("estimator"):
        weight.data.fill_(7)
    model.save(tmp_path / "model")
    loaded = mctsnet.model(game, checkpoint=tmp_path / "model", trainer=trainer)
    assert {weight.min().item() for weight in loaded.parameters("estimator")} == {7}


@pytest.mark.parametrize("rules", ["tictactoe", Sticks])
def test_sampled_states_have_their_moves(rules):
    game = mctsnet.game(rules)
    model = small_model(game)
    states = model.sample(20, 0).states
    assert [game.state(state.text) for state in states] == copy.deepcopy(states)
    assert len(model.agent().analyze_all(states)) == 20


def test_a_part_that_the_checkpoint_overrules_is_named(caplog, tmp_path):
    game = mctsnet.game("tictactoe")
    small_model(game).save(tmp_path / "model")
    small_model(game, checkpoint=tmp_path / "model")
    assert caplog.text == ""
    small_model(game, {"backup": Blend}, checkpoint=tmp_path / "model")
    assert "the backup is the checkpoint's" in caplog.text


def test_an_agent_whose_file_has_changed_is_refused_by_a_command(tmp_path):
    game = mctsnet.game("tictactoe")
    small_model(game).save(tmp_path / "model")
    agent = mctsnet.agent("mctsnet", game, checkpoint=tmp_path / "model")
    assert mctsnet.analyze(game, agent, moves=game.state("4"))[0]["position"] == "4"
    small_model(game, seed=5).save(tmp_path / "model")
    with pytest.raises(mctsnet.InputError, match="has changed since"):
        mctsnet.analyze(game, agent)


def test_a_constructors_defaults_arrive_as_they_were_written():
    given = []

    class Particular(Sticks):
        def __init__(self, low=-math.inf, sizes=(1, 2), act=torch.tanh, name="x"):
            super().__init__()
            self.actions = np.int64(self.actions)
            given.append((low, sizes, act, name))

    mctsnet.game(Particular)
    assert given == [(-math.inf, (1, 2), torch.tanh, "x")]


@pytest.mark.parametrize(
    ("method", "answer"),
    [("action_text", "take"), ("action_text", "take 1"), ("probability", 0.9)],
)
def test_rules_that_would_give_wrong_results_are_refused(method, answer):
    flawed = type("Flawed", (Sticks,), {method: lambda *_: answer})
    with pytest.raises(mctsnet.InputError, match=method):
        mctsnet.game(flawed, dice=True)


@pytest.mark.parametrize("kind", [mctsnet.State, mctsnet.Trace])
def test_no_hollow_object_can_be_made(kind):
    with pytest.raises(TypeError, match="only mctsnet makes"):
        kind.__new__(kind)
