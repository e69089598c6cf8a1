"""A game written in Python."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from numpy.typing import ArrayLike

Numbers = tuple[int, ...]
Step = tuple[Sequence[int], Sequence[float]]


class Rules(ABC):
    """A state is a tuple of 16-bit integers, always of one length, that says all there is to know.

    The constructor's keyword arguments are the game's config keys. Methods may be called from
    several threads, and must give the same answer each time.
    """

    group = "game"

    actions: int
    """The players' actions are 0 to actions - 1, of at most 384."""
    max_plies: int
    """No game has more moves, chance's included."""
    players: int = 2
    win_draw_loss: bool = True
    """Two players and one reward, at the end: 1 and -1, or 0 each."""
    max_return: float = 1.0
    solvable: bool = True
    """Whether a table of all positions may be tried. If one can recur, it may not."""

    @abstractmethod
    def start(self) -> Sequence[int]:
        """The first state."""

    @abstractmethod
    def mover(self, state: Numbers) -> int:
        """A seat from 0 on, or CHANCE."""

    @abstractmethod
    def legal_actions(self, state: Numbers) -> Iterable[int]:
        """The mover's actions or chance's outcomes. The game is over when there is none."""

    @abstractmethod
    def play(self, state: Numbers, action: int) -> Step:
        """The next state, and the move's reward for each seat."""

    @abstractmethod
    def encode(self, state: Numbers) -> ArrayLike:
        """[planes, height, width], from the mover's side."""

    def probability(self, state: Numbers, outcome: int) -> float:
        """Where chance moves. By default its outcomes are equally likely."""
        return 1 / len(list(self.legal_actions(state)))

    def action_text(self, action: int) -> str:
        """As moves are read and written."""
        return str(action)

    def draw(self, state: Numbers) -> str:
        """The board as text."""
        return " ".join(map(str, state))

    def play_all(self, states: list[Numbers], actions: list[int]) -> Sequence[Step]:
        """What a batch of searches calls. Override it, and `encode_all`, to vectorise."""
        return [self.play(state, action) for state, action in zip(states, actions, strict=True)]

    def encode_all(self, states: list[Numbers]) -> ArrayLike | Sequence[ArrayLike]:
        """[states, planes, height, width]."""
        return [self.encode(state) for state in states]
