"""The notebook and the manual's Python run, and its towers are the program's."""

import re
import subprocess
import sys

import nbclient
import nbformat
import pytest
import torch
from conftest import ROOT
from torch.nn import functional as F

import mctsnet


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_a_pages_python_runs(page):
    blocks = re.findall(r"(?s)```python\n(.*?)```", (ROOT / page).read_text())
    if page == "README.md":  # It quotes the notebook.
        notebook = nbformat.read(ROOT / "examples/own_game.ipynb", 4)
        lines = {line for cell in notebook.cells for line in cell.source.splitlines()}
        assert set(blocks[0].splitlines()) <= lines
    else:
        subprocess.run([sys.executable, "-c", "".join(blocks)], check=True)


def test_the_notebook_trains_and_plots():
    notebook = nbformat.read(ROOT / "examples/own_game.ipynb", 4)
    nbclient.NotebookClient(notebook).execute()
    shown = [out.get("data", {}) for cell in notebook.cells for out in cell.get("outputs", [])]
    assert any("image/png" in data for data in shown)


class Manual:
    """docs/networks.md, line for line."""

    def __init__(self, weights):
        self.weights = {name.removeprefix("tower."): weight for name, weight in weights.items()}
        self.blocks = sorted(
            {name[:14] for name in self.weights if name.startswith("trunk.blocks")}
        )

    def pair(self, name):
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def linear(self, name, x):
        return F.linear(x, *self.pair(name))

    def conv(self, name, x):
        return F.conv2d(x, *self.pair(name), padding="same")

    def mlp(self, name, x):
        return self.linear(f"{name}.output", self.linear(f"{name}.hidden", x).relu())

    def layer_norm(self, name, x):
        return F.layer_norm(x, x.shape[-1:], *self.pair(name))

    def batch_norm(self, name, x):
        stored = [self.weights[f"{name}.running_{kind}"] for kind in ("mean", "var")]
        return F.batch_norm(x, *stored, *self.pair(name))

    def residual_maps(self, x):
        x = (self.conv("trunk.stem", x) + self.weights["trunk.cell_bias"].permute(2, 0, 1)).relu()
        for block in self.blocks:
            x = (x + self.conv(f"{block}.second", self.conv(f"{block}.first", x).relu())).relu()
        return x

    def heads(self, name, features):
        summary = self.linear(name, features)
        summary = F.layer_norm(summary, summary.shape[1:]).tanh()
        return self.mlp("policy", summary), self.mlp("value", summary)

    def resnet(self, x):
        return self.heads("summary", by_cell(self.residual_maps(x)).flatten(1))

    def pooled_resnet(self, x):
        cells = by_cell(self.residual_maps(x))
        masks = torch.cat([x, torch.ones_like(x[:, :1])], 1).flatten(2)
        means = masks / masks.sum(2, keepdim=True).clamp_min(1) @ cells
        policy, value = self.heads("pooled_summary", means.flatten(1))
        policy[:, : cells.size(1)] += self.linear("cell_policy", cells).flatten(1)
        return policy, value

    def plain(self, x):
        x = self.linear("hidden.1", self.linear("hidden.0", x.flatten(1)).relu()).relu()
        return self.linear("policy", x), self.linear("value", x)

    def transformer(self, x):
        x = self.linear("trunk.stem", by_cell(x)) + self.weights["trunk.cell_bias"].flatten(0, 1)
        for block in self.blocks:
            inputs = self.linear(
                f"{block}.attention.input", self.layer_norm(f"{block}.attention_norm", x)
            )
            mixed = F.scaled_dot_product_attention(
                *inputs.unflatten(2, (3, 4, -1)).permute(2, 0, 3, 1, 4)
            )
            x = x + self.linear(f"{block}.attention.output", mixed.transpose(1, 2).flatten(2))
            x = x + self.mlp(f"{block}.mlp", self.layer_norm(f"{block}.mlp_norm", x))
        return self.heads("summary", self.layer_norm("trunk.norm", x).flatten(1))

    def aznet(self, x):
        x = self.conv("trunk.stem", x)
        for block in self.blocks:
            inner = self.conv(f"{block}.first", self.batch_norm(f"{block}.first_norm", x).relu())
            x = x + self.conv(
                f"{block}.second", self.batch_norm(f"{block}.second_norm", inner).relu()
            )
        x = self.batch_norm("trunk.norm", x).relu()
        policy, value = (
            by_cell(self.batch_norm(f"{head}.norm", self.conv(f"{head}.mix", x)).relu()).flatten(1)
            for head in ("policy_planes", "value_planes")
        )
        value = self.linear("value", self.linear("value_hidden", value).relu())
        return self.linear("policy", policy), torch.cat([value, 0 * value - 17, -value], 1)


def by_cell(maps):
    return maps.permute(0, 2, 3, 1).flatten(1, 2)


@pytest.mark.parametrize(
    "network",
    [
        {"name": "resnet"},
        {"name": "pooled_resnet", "blocks": 2, "cell_policy": True},
        {"name": "mlp"},
        {"name": "transformer"},
        {"name": "aznet", "blocks": 2, "channels": 8},
    ],
    ids=lambda network: network["name"],
)
@torch.no_grad()
def test_a_tower_is_rebuilt_from_the_manual(network):
    game = mctsnet.game("othello", size=6)
    model = mctsnet.model(game, "puct", network=network)
    for weight in model.parameters():
        weight += 0.05 * torch.randn(weight.shape, generator=torch.Generator().manual_seed(0))
    state = game.state().play(game.state().legal_actions[0])
    rebuilt = getattr(Manual(model.weights), network["name"].replace("mlp", "plain"))
    output = model.tower([state])
    torch.testing.assert_close(
        rebuilt(state.encode()[None]),
        (output.policy_logits, output.value_logits),
        atol=1e-4,
        rtol=1e-4,
    )


@torch.no_grad()
def test_the_shipped_towers_value_is_rebuilt_from_the_manual():
    game = mctsnet.game("connect4")
    weights = mctsnet.model(game, "puct", checkpoint="pretrained").weights
    manual = Manual(weights)
    win, _, loss = manual.resnet(game.state("4453").encode(hints=True)[None])[1].softmax(1)[0]
    assert win - loss == pytest.approx(
        mctsnet.agent("policy", game).analyze("4453").value, abs=1e-4
    )
