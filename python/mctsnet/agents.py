"""Whatever picks moves."""

import html
import os
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import _core
from ._core import State
from .commands import analyze
from .errors import InputError
from .games import Game
from .keys import Configured, overrides


@dataclass(frozen=True, repr=False)
class Answer:
    """One position's search, as `mctsnet analyze --json` gives it."""

    position: str
    move: str
    value: float | None
    """For the mover."""
    policy: dict[str, float]
    root: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Each move's `visits` and `value`."""
    choices: list[dict[str, Any]] = field(default_factory=list)
    """The first choice, and each change of it."""
    text: str = field(default="", compare=False)

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Replay:
    """A page that replays a search. It shows itself in a notebook."""

    html: str = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Refuses a file that exists."""
        with Path(path).open("x", encoding="utf-8") as file:
            file.write(self.html)

    def _repr_html_(self) -> str:
        frame = 'sandbox="allow-scripts" style="width:100%;height:900px;border:0"'
        return f'<iframe {frame} srcdoc="{html.escape(self.html)}"></iframe>'


class Agent(Configured):
    """An agent with its networks loaded. `agent` makes one."""

    def __init__(self, choice: str, game: Game, keys: dict[str, Any]) -> None:
        if not isinstance(game, Game):
            raise TypeError(f"an agent needs what mctsnet.game() gives, not {game!r}")
        self.choice, self.game, self.keys = choice, game, keys
        self._loaded = self._model_time()
        self._core = _core.Agent(overrides(game=game, agent=self))

    def _model_time(self) -> int | None:
        path = Path(self.keys.get("checkpoint") or "pretrained")
        file = path / "model.safetensors" if path.is_dir() else path
        return file.stat().st_mtime_ns if file.exists() else None

    def section(self) -> dict[str, Any]:
        """A command loads the model anew, so the file must be as it was."""
        if self._model_time() != self._loaded:
            raise InputError(f"{self.keys['checkpoint']} has changed since this agent was made")
        return super().section()

    def __repr__(self) -> str:
        return f"<Agent {self._core.title}>"

    def analyze(self, position: str | State = "", seed: int = 0) -> Answer:
        """A fresh search of one position."""
        return self.analyze_all([position], seed)[0]

    def analyze_all(self, positions: Iterable[str | State], seed: int = 0) -> list[Answer]:
        """The same in batches, on every core."""
        if isinstance(positions, str):
            raise TypeError("analyze_all takes several positions, and analyze one")
        found = self._core.analyze([self.game.state(each) for each in positions], seed)
        names = Answer.__dataclass_fields__.keys()
        return [
            Answer(**{key: it[key] for key in names & it.keys()}, text=text) for it, text in found
        ]

    def replay(self, position: str | State = "", **keys: Any) -> Replay:
        """The search beside PUCT's, step by step. `keys` are those of the command `analyze`."""
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder, "replay.html")
            analyze(self.game, self, moves=self.game.state(position).text, html=page, **keys)
            return Replay(page.read_text(encoding="utf-8"))


def agent(name: str, game: Game, /, **keys: Any) -> Agent:
    """Any agent, with the keys that it has under `agent`.

    Its `checkpoint` is a model file, a run folder or, by default, the shipped model.
    """
    return Agent(name, game, keys)
