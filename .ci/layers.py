"""Checks that includes point one way, that the lower folders know nothing of LibTorch, and that
the public headers and the example include only public headers."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# Each folder, with those directly below it.
USES = {
    "core": [],
    "games": ["core"],
    "baselines": ["games"],
    "eval": ["games"],
    "report": ["eval"],
    "play": ["eval"],
    "nets/eigen": [],
    "nets": ["games", "nets/eigen"],
    "mctsnet": ["nets"],
    "agents": ["mctsnet", "baselines", "play"],
    "data": ["agents"],
    "train": ["data"],
    "bench": ["train"],
    "jobs": ["agents", "report"],
    "cli": ["bench", "jobs"],
    "python": ["cli"],
}
TORCH_FOLDERS = {"torch", "ATen", "c10"}


def includes(path: Path) -> list[str]:
    return re.findall(r'^\s*#\s*include\s*["<]([^">]+)[">]', path.read_text(), re.MULTILINE)


def reach(folder: str) -> set[str]:
    return {folder}.union(*(reach(lower) for lower in USES[folder]))


def folder_of(name: str) -> str:
    return "nets/eigen" if name.startswith("nets/eigen/") else name.split("/")[0]


def violations(folder: str) -> Iterator[str]:
    allowed = reach(folder)
    forbidden = (set(USES) | {"tests", ".."}) - allowed
    if "nets" not in allowed:
        forbidden |= TORCH_FOLDERS
    for path in sorted((ROOT / folder).rglob("*")):
        if path.suffix in {".h", ".cpp"}:
            for name in includes(path):
                if folder_of(name) in forbidden:
                    yield f"{path.relative_to(ROOT)}: {folder} may not include {name}"


def private_includes() -> Iterator[str]:
    lines = (ROOT / "cmake/public_headers.txt").read_text().splitlines()
    public = {ROOT / line for line in lines if not line.startswith("#")}
    for path in sorted(public | set((ROOT / "examples").rglob("*.cpp"))):
        for name in includes(path):
            if name.split("/")[0] in USES and ROOT / name not in public:
                yield f"{path.relative_to(ROOT)}: {name} is not in cmake/public_headers.txt"


if __name__ == "__main__":
    found = [line for folder in USES for line in violations(folder)] + list(private_includes())
    sys.exit("\n".join(found) or None)
