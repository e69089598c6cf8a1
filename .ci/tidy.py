"""tidy.py CLANG_TIDY BUILD TOOLCHAIN: runs clang-tidy on everything that BUILD compiles.

A unit that has passed is skipped until it, or a project file that it includes, changes.
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from layers import ROOT, includes
from passed import digest_of, has_passed, record


def sources_of(unit: Path) -> list[Path]:
    found = [unit]
    for path in found:
        for name in includes(path):
            if (ROOT / name).is_file() and ROOT / name not in found:
                found.append(ROOT / name)
    return found


def check(command: list[str], entry: dict[str, str]) -> tuple[str, str] | None:
    """The unit's name and digest, if it is clean."""
    unit = Path(entry["file"])
    settings = [ROOT / ".clang-tidy", ROOT / ".ci/lint-environment.yml", ROOT / "environment.yml"]
    name = f"tidy {unit.relative_to(ROOT)}"
    digest = digest_of(settings + sources_of(unit), entry["command"])
    if has_passed(name, digest):
        return name, digest
    result = subprocess.run([*command, str(unit)], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return None
    return name, digest


def main(clang_tidy: Path, build: Path, toolchain: Path) -> int:
    # Clang has to see the very headers that the toolchain's GCC does.
    sysroot = next(toolchain.glob("*-conda-*/sysroot"))
    arguments = [
        f"--gcc-toolchain={toolchain}",
        f"--target={sysroot.parent.name}",
        f"--sysroot={sysroot}",
        f"-isystem{toolchain / 'include'}",
    ]
    command = [str(clang_tidy), "--quiet", f"-p={build}", f"--config-file={ROOT / '.clang-tidy'}"]
    command += [f"--extra-arg={argument}" for argument in arguments]

    entries = json.loads((build / "compile_commands.json").read_text())
    entries.sort(key=lambda entry: "unity" not in entry["file"])  # The slowest first.
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        clean = list(filter(None, pool.map(lambda entry: check(command, entry), entries)))
    record("tidy ", dict(clean))
    print(f"clang-tidy: {len(clean)} of {len(entries)} units are clean")
    return 0 if entries and len(clean) == len(entries) else 1


if __name__ == "__main__":
    sys.exit(main(*(Path(argument).resolve() for argument in sys.argv[1:4])))
