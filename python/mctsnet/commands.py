"""The program's commands. Keyword arguments are their config keys, with a dict for a section.

An agent is an Agent, a name, or a dict of its keys and its `name`. `folder` is `hydra.run.dir`.
"""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import torch

from . import _core
from .games import Game
from .keys import Configured, overrides

Row = dict[str, Any]
AnyAgent = Configured | str | Mapping[str, Any]


def _cells(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in values.items():
        if isinstance(value, dict):
            yield from _cells(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


class Result(list[Row]):
    """Flat rows, for `pandas.DataFrame(result)`. The command's JSON fields are attributes."""

    def __init__(self, fields: Row, text: str, rows: list[Row]) -> None:
        super().__init__(dict(_cells(row)) for row in rows)
        self.json, self.text = fields, text

    def __getattr__(self, name: str) -> Any:
        if name not in vars(self).get("json", {}):
            raise AttributeError(f"the result has no field '{name}'")
        return self.json[name]

    def __repr__(self) -> str:
        return self.text

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self.text)

    def _repr_markdown_(self) -> str | None:
        return self.text if "rows" in self.json or "games" in self.json else None


def run(command: str, /, *words: str, **keys: Any) -> Result:
    """Any command that neither converses nor starts jobs. `words` are overrides, as in a shell."""
    if "folder" in keys:
        keys["hydra.run.dir"] = keys.pop("folder")
    with torch.enable_grad():
        fields, text = _core.run(command, [*overrides(**keys), *words])
    tables = [
        fields[key] for key in ("rows", "positions", "checks") if isinstance(fields.get(key), list)
    ]
    if command == "train":
        metrics = Path(fields["checkpoint"]).with_name("metrics.jsonl").read_text()
        tables.append([json.loads(line) for line in metrics.splitlines()])
    return Result(fields, text, tables[0] if tables else [fields])


def analyze(game: Game, agent: AnyAgent = "mctsnet", **keys: Any) -> Result:
    """A row for `moves`, or for each of the file `positions`, with exact values where known."""
    return run("analyze", game=game, agent=agent, **keys)


def arena(game: Game, a: AnyAgent, b: AnyAgent | None = None, **keys: Any) -> Result:
    """Plays `a` against `b`, or alone in a puzzle. One row, with `a`'s `score`."""
    return run("arena", game=game, a=a, **({} if b is None else {"b": b}), **keys)


def accuracy(game: Game, agent: AnyAgent = "mctsnet", **keys: Any) -> Result:
    """How often the agent's move keeps the exact value. One row."""
    return run("accuracy", game=game, agent=agent, **keys)


def tune(game: Game, agent: AnyAgent = "mctsnet", **keys: Any) -> Result:
    """Chooses the agent's constants, which are `best`."""
    return run("tune", game=game, agent=agent, **keys)


def _with_agent(agent: AnyAgent | None, keys: Row) -> Row:
    """Without one, an experiment's own agent stays."""
    return keys if agent is None else {"agent": agent, **keys}


def train(game: Game, agent: AnyAgent | None = None, **keys: Any) -> Result:
    """Trains the agent's networks into `checkpoint`. The rows are the run's metrics."""
    return run("train", game=game, **_with_agent(agent, keys))


def compare(game: Game, agent: AnyAgent | None = None, **keys: Any) -> Result:
    """Trains the agent, tunes it and the baselines, and gives a row for each at each budget."""
    return run("compare", game=game, **_with_agent(agent, keys))


def check(game: Game, agent: AnyAgent = "mctsnet", **keys: Any) -> Result:
    """Tests the game's rules and the search's gradient: `passed`, and a row for each claim."""
    return run("check", game=game, agent=agent, **keys)
