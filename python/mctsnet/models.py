"""A model's weights and its search, under autograd."""

import os
import random
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from torch import Tensor

from . import _core
from ._core import State, Targets, Terms, TowerOutput, Trace
from .agents import Agent
from .games import Game
from .keys import overrides


class Batch(NamedTuple):
    """Labelled positions, with a seed for the search of each."""

    states: list[State]
    targets: Targets
    seeds: list[int]


Positions = Batch | Iterable[str | State]


class Model:
    """A tower and maybe a learned search, with the trainer's loss and data. `model` makes one."""

    def __init__(self, game: Game, agent: dict[str, Any], keys: dict[str, Any]) -> None:
        self.game, self._agent = game, agent
        self._core = _core.Learner(overrides(game=game, agent=agent, **keys))
        self.weights: dict[str, Tensor] = self._core.weights()
        """The tensors themselves, named as in a model file. Change them only in place."""

    def __repr__(self) -> str:
        return (
            f"<Model of {sum(map(Tensor.numel, self.parameters()))} weights for {self.game.spec}>"
        )

    def named_parameters(self) -> Iterator[tuple[str, Tensor]]:
        """As a module's."""
        return iter(self.weights.items())

    def parameters(self, *parts: str) -> Iterator[Tensor]:
        """All, or those of some parts, such as "tower" or "backup"."""
        if unknown := set(parts) - {name.split(".")[0] for name in self.weights}:
            raise KeyError(f"no weights belong to {unknown.pop()}")
        return (it for name, it in self.weights.items() if not parts or name.split(".")[0] in parts)

    def sample(self, count: int, step: int, split: str = "train") -> Batch:
        """A uniform draw from the data, which is made on first use. Each `step` gives another.

        With an estimator that searches a root several times, each is there that often.
        """
        return Batch(*self._core.sample(count, step, split))

    def tower(self, positions: Positions) -> TowerOutput:
        """The tower's maps, summary and heads."""
        return self._core.tower(self._states(positions))

    def tower_loss(self, output: TowerOutput, targets: Targets) -> Tensor:
        """The scalar that the trainer's first stage differentiates."""
        return self._core.tower_loss(output, targets)

    def search(
        self, positions: Positions, simulations: int | None = None, seed: int | None = None
    ) -> Trace:
        """A fresh tree for each position, drawn from π as in training.

        The paths follow from `seed`, or else from a Batch's own seeds, or else from 0.
        """
        states = self._states(positions)
        if isinstance(positions, Batch) and seed is None:
            return self._core.search(states, simulations, positions.seeds)
        draws = random.Random(seed or 0)
        return self._core.search(states, simulations, [draws.getrandbits(64) for _ in states])

    def loss(self, trace: Trace, targets: Targets, progress: float = 0.0) -> Terms:
        """The configured loss and estimator. `progress`, from 0 to 1, moves their schedules."""
        return self._core.loss(trace, targets, progress)

    def save(self, path: str | os.PathLike[str]) -> None:
        """A model file, which serves as any agent's `checkpoint`."""
        self._core.save(path)

    def agent(self, name: str | None = None, /, **keys: Any) -> Agent:
        """The model's own agent or another, such as "puct", on the weights as they are now."""
        folder = tempfile.TemporaryDirectory(prefix="mctsnet-")
        file = Path(folder.name, "model.safetensors")
        self.save(file)
        own = dict(self._agent) if name is None else {"name": name}
        made = Agent(own.pop("name"), self.game, own | keys | {"checkpoint": file})
        vars(made)["_folder"] = folder  # The file lasts as long as the agent does.
        return made

    def _states(self, positions: Positions) -> list[State]:
        if isinstance(positions, str):
            raise TypeError("positions are a Batch or a list, even of one")
        if isinstance(positions, Batch):
            return positions.states
        return [self.game.state(each) for each in positions]


def model(
    game: Game,
    agent: str | dict[str, Any] = "mctsnet",
    checkpoint: str | os.PathLike[str] | None = None,
    **keys: Any,
) -> Model:
    """Fresh weights, or those of `checkpoint`: a model file, a run folder or "pretrained".

    `agent` is a name or a dict of its keys, and `keys` are those of the command `train`.
    """
    own = {"name": agent} if isinstance(agent, str) else {"name": "mctsnet", **agent}
    return Model(game, {"checkpoint": checkpoint} | own, keys)
