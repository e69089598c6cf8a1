"""passed.py STAGE COMMAND...: runs COMMAND, unless STAGE has passed on the files as they are.

passed.txt is committed, so a clean clone knows what its slow checks last passed on. With
MCTSNET_CI_ALL set, nothing is skipped.
"""

import hashlib
import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from layers import ROOT

RECORD = ROOT / ".ci/passed.txt"

HARNESS = [".ci/run", "*environment.yml", "tests/python/conftest.py"]
# Git's patterns, in which * also matches a slash.
COVERED = {
    "debian": [
        "*.h",
        "*.cpp",
        "*CMakeLists.txt",
        "cmake",
        "configs",
        "Makefile",
        "scripts/system-packages",
        "scripts/toolchain",
    ],
    "slurm": [
        "jobs",
        "core",
        "configs/hydra",
        "train/trainer.*",
        "cli/commands/reproduce.cpp",
        "tests/python/*slurm*",
    ],
    "browser": [
        "cli/commands/analyze.cpp",
        "cmake/replay_page.cmake",
        "report/inspect",
        "*/board_svg.*",
        "*/search_view.h",
        "tests/python/test_replay.py",
    ],
    "paper": [
        "paper",
        "configs",
        "cli",
        "jobs",
        "report",
        "tests/python/test_paper.py",
    ],
}


def digest_of(paths: Iterable[Path], extra: str = "") -> str:
    """The same wherever the checkout lies."""
    digest = hashlib.sha256(extra.replace(str(ROOT), "").encode())
    for path in paths:
        content = bytes(path) + b"\0" + path.read_bytes()
        digest.update(content.replace(bytes(ROOT), b""))
    return digest.hexdigest()[:16]


def read_record() -> dict[str, str]:
    lines = RECORD.read_text().splitlines() if RECORD.exists() else []
    return {name: digest for name, _, digest in (line.rpartition(" ") for line in lines)}


def has_passed(name: str, digest: str) -> bool:
    return "MCTSNET_CI_ALL" not in os.environ and read_record().get(name) == digest


def record(prefix: str, passes: dict[str, str]) -> None:
    """Replaces all the lines whose names begin with `prefix`."""
    kept = {name: digest for name, digest in read_record().items() if not name.startswith(prefix)}
    RECORD.write_text("".join(f"{name} {it}\n" for name, it in sorted((kept | passes).items())))


def covered_files(stage: str) -> list[Path]:
    files = set()
    for pattern in HARNESS + COVERED[stage]:
        words = ["git", "ls-files", "--cached", "--others", "--exclude-standard", "-z", pattern]
        names = subprocess.check_output(words, cwd=ROOT, text=True).split("\0")
        found = {ROOT / name for name in names if (ROOT / name).is_file()}
        if not found:  # After a move, the stage would be skipped for ever.
            sys.exit(f"{stage} covers {pattern}, but no file matches that")
        files |= found
    return sorted(files)


def main(stage: str, command: list[str]) -> int:
    digest = digest_of(covered_files(stage))
    if has_passed(stage, digest):
        print(f"Skipped: nothing that {stage} covers has changed since it passed")
        return 0
    status = subprocess.call(command)
    record(stage, {stage: digest} if status == 0 else {})
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
