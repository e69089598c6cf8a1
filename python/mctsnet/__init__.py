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
