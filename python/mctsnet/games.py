"""Games, their states and their solvers."""

import os
from dataclasses import dataclass
from typing import Any

from . import _core
from ._core import GameSpec, State
from .keys import Configured, overrides
from .rules import Rules


@dataclass(frozen=True)
class Solution:
    """What perfect play makes of a position."""

    value: float | None
    """The rewards still to come for the mover, if a player is to move."""
    values: list[float]
    """The same by seat."""
    moves: dict[str, float]
    """Each legal move's value for the mover."""
    best: list[str]
    score: int | None
    """The game's own measure, if it has one, as `mctsnet solve` gives it."""


class Game(Configured):
    """The rules of one game. `game` makes one."""

    def __init__(self, choice: str | type[Rules], keys: dict[str, Any]) -> None:
        self.choice, self.keys = choice, keys
        self._core = _core.Game(overrides(game=self))

    def __repr__(self) -> str:
        return f"<Game {self.spec}>"

    @property
    def spec(self) -> GameSpec:
        """Its sizes."""
        return self._core.spec

    def state(self, moves: str | State = "") -> State:
        """The position after `moves`, such as "4453", or the start."""
        return moves if isinstance(moves, State) else self._core.state(moves)

    def level(self, seed: int) -> State:
        """A puzzle's generated level."""
        return self._core.level(seed)

    def read(self, path: str | os.PathLike[str]) -> list[State]:
        """The positions in a file or a folder, as `positions=` reads them."""
        return self._core.read(path)

    def solve(
        self, position: str | State = "", seconds: float = 300, megabytes: int = 1024
    ) -> Solution:
        """Raises Unsolved beyond either limit. The solver keeps its tables for the next call."""
        state = self.state(position)
        found = self._core.solve(state, seconds, megabytes)
        mover = state.mover
        return Solution(None if mover is None or mover < 0 else found["values"][mover], **found)


def game(name: str | type[Rules], /, **keys: Any) -> Game:
    """A built-in game or a class of your own, with the keys that it has under `game`."""
    return Game(name, keys)
