"""tidy.py CLANG_TIDY BUILD TOOLCHAIN: runs clang-tidy on everything that BUILD compiles.

A unit that has passed is passed over until it, or a project file that it includes, changes.
"""

import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from layers import ROOT, includes


def sources_of(unit: Path) -> list[Path]:
    found = [unit]
    for path in found:
        for name in includes(path):
            if (ROOT / name).is_file() and ROOT / name not in found:
                found.append(ROOT / name)
    return found


def check(command: list[str], entry: dict[str, str], passed: Path) -> bool:
    unit = Path(entry["file"])
    settings = [ROOT / ".clang-tidy", ROOT / ".ci/lint-environment.yml", ROOT / "environment.yml"]
    content = entry["command"] + "".join(path.read_text() for path in settings + sources_of(unit))
    stamp = passed / hashlib.sha256(content.encode()).hexdigest()
    if stamp.exists():
        return True
    result = subprocess.run([*command, str(unit)], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    stamp.touch()
    return True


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

    passed = build / "passed"
    passed.mkdir(exist_ok=True)
    entries = json.loads((build / "compile_commands.json").read_text())
    entries.sort(key=lambda entry: "unity" not in entry["file"])  # The slowest first.
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda entry: check(command, entry, passed), entries))
    print(f"clang-tidy: {sum(results)} of {len(results)} units are clean")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*(Path(argument).resolve() for argument in sys.argv[1:4])))
