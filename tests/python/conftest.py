import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
# By default UCX, which MPI loads, spends 0.4 s of every start on patching the C library.
os.environ["UCX_MEM_MMAP_HOOK_MODE"] = "reloc"


@pytest.fixture(scope="session")
def program():
    return Path(os.environ.get("MCTSNET_PROGRAM", ROOT / "build/bin/mctsnet"))


@pytest.fixture(scope="session")
def mctsnet(program, tmp_path_factory):
    folder = tmp_path_factory.mktemp("work")

    def run(*arguments):
        result = subprocess.run([program, *arguments], cwd=folder, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        return result.stdout

    return run
