"""Autograd through the search."""

import pytest
import torch
from conftest import SMALL

import mctsnet

GAME = mctsnet.game("tictactoe")
KEYS = {"network": SMALL, "data": {"train": 300, "validation": 8}}


@pytest.mark.parametrize("estimator", ["reinforce", "learned_baseline"])
def test_the_loss_and_the_gradients_are_the_trainers(estimator):
    agent = {"simulations": 6}
    start = mctsnet.model(GAME, agent, **KEYS)
    with torch.no_grad():  # Some layers begin at zero, and would hide those before them.
        for weight in start.parameters():
            weight += 0.1 * torch.randn(weight.shape, generator=torch.Generator().manual_seed(1))
    start.save("start.safetensors")
    trainer = {"estimator": estimator, "steps": 1, "tower_share": 0, "shards": 1, "log_every": 1}
    trainer["search"] = {"batch": 16, "candidates": 1, "frozen": [], "tower_loss_weight": 0}
    keys = {"init": "start.safetensors", "trainer": trainer, **KEYS}
    (wanted,) = [row for row in mctsnet.train(GAME, agent, **keys) if "loss" in row]

    model = mctsnet.model(GAME, agent, **keys)
    batch = model.sample(16, step=1)
    terms = model.loss(model.search(batch), batch.targets, progress=0.5)
    terms.surrogate.backward()
    assert terms.losses.mean(1).tolist() == pytest.approx(wanted["loss_by_simulations"], rel=1e-4)
    for part in {name.split(".")[0] for name in model.weights}:
        norm = torch.cat(
            [it.grad.flatten() for it in model.parameters(part) if it.grad is not None]
        ).norm()
        assert norm > 0
        assert norm == pytest.approx(wanted[f"gradient_norm.{part}"], rel=1e-4)


def test_what_an_optimiser_has_changed_is_saved_and_played():
    model = mctsnet.model(GAME, {"simulations": 4}, **KEYS)
    optimiser = torch.optim.Adam(model.parameters(), lr=0.01)
    batch = model.sample(16, step=0)
    losses = []
    for _ in range(20):
        terms = model.loss(model.search(batch), batch.targets)
        optimiser.zero_grad()
        (terms.surrogate + model.tower_loss(model.tower(batch), batch.targets)).backward()
        optimiser.step()
        losses.append(terms.losses[-1].mean().item())
    assert losses[-1] < 0.9 * losses[0]

    model.save("model.safetensors")
    again = mctsnet.model(GAME, checkpoint="model.safetensors")
    assert all(
        torch.equal(weight, again.weights[name]) for name, weight in model.named_parameters()
    )
    with torch.no_grad():
        first = model.search(["40"], simulations=0).answers.log_policy[0, 0]
    assert not first.requires_grad
    assert model.agent(simulations=0).analyze("40").policy["8"] == pytest.approx(
        first[8].exp(), rel=1e-4
    )


def test_tuned_constants_go_only_with_the_weights_that_they_were_tuned_for():
    model = mctsnet.model(mctsnet.game("connect4"), "puct", checkpoint="pretrained")
    assert ", tuned" in repr(model.agent())
    model.weights["tower.summary.bias"].detach().add_(1)
    assert ", tuned" not in repr(model.agent())
