"""What a backup rule and a game cost in Python, beside the same two of examples/nim in C++.

cmake --build build --target nim && build/bin/python -P python/cost.py build/bin/nim
"""

import json
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import torch

import mctsnet

SEARCH_STAGE = "trainer.steps=41 trainer.tower_share=0.02 trainer.log_every=2"
LITTLE_DATA = "data=random_play data.train=2000 data.validation=8"


@mctsnet.register
class Blend(mctsnet.Backup):
    def __init__(self, shapes: mctsnet.Shapes, rate: float = 0.1) -> None:
        super().__init__()
        self.rate, self.flip = rate, torch.nn.Linear(shapes.memory, shapes.memory)

    def forward(
        self, parent: torch.Tensor, child: torch.Tensor, edges: mctsnet.Edges
    ) -> torch.Tensor:
        return parent.lerp(self.flip(child).tanh(), self.rate)


@mctsnet.register
class Nim(mctsnet.Rules):
    def __init__(self, heaps: Sequence[int] = (3, 4, 5)) -> None:
        self.heaps, self.height = heaps, max(heaps)
        self.actions, self.max_plies = len(heaps) * self.height, sum(heaps)

    def start(self) -> list[int]:
        return [*self.heaps, 0]

    def mover(self, state: tuple[int, ...]) -> int:
        return state[-1]

    def legal_actions(self, state: tuple[int, ...]) -> list[int]:
        return [
            heap * self.height + less
            for heap, size in enumerate(state[:-1])
            for less in range(size)
        ]

    def play(self, state: tuple[int, ...], action: int) -> tuple[list[int], list[int]]:
        *heaps, seat = state
        heaps[action // self.height] -= action % self.height + 1
        reward = 0 if any(heaps) else 1 - 2 * seat
        return [*heaps, 1 - seat], [reward, -reward]

    def encode(self, state: tuple[int, ...]) -> list[list[list[bool]]]:
        return [[[row < size for size in state[:-1]] for row in range(self.height)]]


def examples_a_second(train: Callable[[list[str]], object], line: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        train([*f"{SEARCH_STAGE} {LITTLE_DATA} {line}".split(), f"hydra.run.dir={folder}"])
        steps = map(json.loads, Path(folder, "metrics.jsonl").read_text().splitlines())
        return float(
            statistics.median(it["examples_per_second"] for it in steps if "tree_depth" in it)
        )


def main(program: str) -> None:
    for line in ("agent/backup=blend", "game=nim game.heaps=[5,6,7,8,9]"):
        for threads in (1, 2):
            keys = f"{line} threads={threads}"
            native = examples_a_second(
                lambda words: subprocess.run(
                    [program, "train", *words], check=True, capture_output=True
                ),
                keys,
            )
            own = examples_a_second(lambda words: mctsnet.run("train", *words), keys)
            print(f"{keys}: {native:.0f} examples a second in C++, {own:.0f} in Python")


if __name__ == "__main__":
    main(sys.argv[1])
