"""Games and parts that are written in Python."""

import subprocess
import sys
from pathlib import Path

import pytest
import torch
from conftest import SMALL
from own_classes import ALL_PARTS, Blend, Centred, Pooling, Sticks

import mctsnet

QUICK = {"simulations": 3}


def test_a_games_exact_values_are_those_of_its_theory():
    game = mctsnet.game(Sticks, heap=9)
    for moves, heaps in [("", (9, 7)), ("1", (7, 7)), ("2,4", (6, 5)), ("0,5", (8, 4))]:
        assert game.solve(moves).value == (-1 if heaps[0] % 4 == heaps[1] % 4 else 1)


@pytest.mark.parametrize("dice", [False, True])
@pytest.mark.parametrize("parts", [ALL_PARTS, {"backup": Pooling}], ids=["all", "pooling"])
def test_every_check_passes(dice, parts):
    game = mctsnet.game(Sticks, dice=dice)
    keys = {"network": SMALL, "trainer": {"estimator": Centred}, "simulations": 4}
    result = mctsnet.check(game, parts, **keys)
    assert result.passed, result


def test_a_part_that_stops_a_gradient_fails_the_check():
    class Deaf(Blend):
        def forward(self, parent, child, edges):
            return super().forward(parent, child.detach(), edges)

    result = mctsnet.check(mctsnet.game("tictactoe"), {"backup": Deaf}, network=SMALL)
    assert "autograd says" in str([row["failure"] for row in result])


@pytest.mark.parametrize("trainer", ["supervised", "selfplay", "ppo"])
def test_every_trainer_learns_the_game_and_every_search_plays_it(trainer):
    game = mctsnet.game(Sticks, heap=12)
    agent = "policy" if trainer == "ppo" else ALL_PARTS | QUICK
    run = mctsnet.train(
        game,
        agent,
        experiment="smoke",
        data={"train": 50, "validation": 2},
        trainer={"name": trainer, "steps": 4},
    )
    names = ["policy", "puct", "gumbel"] + ([] if trainer == "ppo" else ["mctsnet"])
    for name in names:
        played = mctsnet.arena(
            game, {"name": name, "checkpoint": run.checkpoint}, "random", games=4
        )
        assert played.games == 4


@pytest.mark.parametrize("name", ["minimax", "uct", "perfect"])
def test_searches_without_a_network_find_the_win(name):
    assert mctsnet.agent(name, mctsnet.game(Sticks, heap=4)).analyze("0,3").move == "1"


def test_a_batch_of_searches_makes_one_call_a_simulation():
    sizes = []

    class Counted(Sticks):
        def play_all(self, states, actions):
            sizes.append(len(states))
            return super().play_all(states, actions)

    model = mctsnet.model(mctsnet.game(Counted, heap=30), network=SMALL)
    states = [model.game.state(",".join("0" * taken)) for taken in range(20)]
    sizes.clear()
    model.search(states, simulations=5)
    assert len(sizes) <= 5 and max(sizes) > 10


def test_a_parts_weights_are_trained_saved_and_loaded_in_another_process():
    game = mctsnet.game("tictactoe")
    agent = {"backup": {"name": Blend, "rate": 0.5}} | QUICK
    run = mctsnet.train(game, agent, experiment="smoke", trainer={"estimator": Centred})
    assert run[-2]["gradient_norm.estimator"] > 0
    name = "backup.flip.0.weight"
    first = mctsnet.model(game, agent, experiment="smoke").weights[name]
    assert not torch.equal(first, mctsnet.model(game, checkpoint=run.checkpoint).weights[name])

    keys = {"checkpoint": run.checkpoint} | QUICK
    script = f"""
import sys; sys.path.append({str(Path(__file__).parent)!r})
import mctsnet, own_classes
mctsnet.register(own_classes.Blend)
print(mctsnet.agent("mctsnet", mctsnet.game("tictactoe"), **{keys!r}).analyze("4").policy)"""
    said = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert said.strip() == str(mctsnet.agent("mctsnet", game, **keys).analyze("4").policy)


def test_edited_rules_do_not_get_the_old_ones_data():
    def values(sign):
        class Edited(Sticks):
            def play(self, state, action):
                after, rewards = super().play(state, action)
                return after, [sign * reward for reward in rewards]

        model = mctsnet.model(mctsnet.game(Edited), network=SMALL, data={"train": 30})
        return model.sample(30, step=0).targets.values

    assert not torch.equal(values(1), values(-1))
