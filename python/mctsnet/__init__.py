"""Learned, differentiable tree search, beside the classic kinds. The manual is docs/python.md."""

from . import _loading

# isort: split
from . import _core
from ._core import (
    CHANCE,
    Answers,
    Decisions,
    Edges,
    GameSpec,
    Neighbourhood,
    RootContext,
    Shapes,
    Siblings,
    State,
    Targets,
    Terms,
    TowerOutput,
    Trace,
    TracedNodes,
)
from .agents import Agent, Answer, Replay, agent
from .commands import Result, accuracy, analyze, arena, check, compare, run, train, tune
from .errors import InputError, RunError, Unsolved
from .games import Game, Solution, game
from .models import Batch, Model, model
from .parts import Backup, Embedding, Estimator, Readout, ReadoutLogits, SimulationPolicy
from .registry import register
from .rules import Rules

__all__ = [
    "CHANCE",
    "Agent",
    "Answer",
    "Answers",
    "Backup",
    "Batch",
    "Decisions",
    "Edges",
    "Embedding",
    "Estimator",
    "Game",
    "GameSpec",
    "InputError",
    "Model",
    "Neighbourhood",
    "Readout",
    "ReadoutLogits",
    "Replay",
    "Result",
    "RootContext",
    "Rules",
    "RunError",
    "Shapes",
    "Siblings",
    "SimulationPolicy",
    "Solution",
    "State",
    "Targets",
    "Terms",
    "TowerOutput",
    "Trace",
    "TracedNodes",
    "Unsolved",
    "accuracy",
    "agent",
    "analyze",
    "arena",
    "check",
    "compare",
    "game",
    "model",
    "register",
    "run",
    "train",
    "tune",
]
__version__ = _core.VERSION

_core.choose_resources((_loading.FOLDER / "share").resolve())


def _refuse_new(kind: type, *arguments: object) -> None:
    raise TypeError(f"only mctsnet makes a {kind.__name__}")


# pybind11 would hand out an object with nothing behind it, whose use ends the interpreter.
for _kind in vars(_core).values():
    if isinstance(_kind, type) and type(vars(_kind).get("__init__")).__name__ != "instancemethod":
        _kind.__new__ = staticmethod(_refuse_new)  # type: ignore[assignment]
