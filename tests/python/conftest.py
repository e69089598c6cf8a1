import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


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
